import type { Boundaries } from '../../model/boundaries.ts';
import type { Problem } from '../../model/input-error.ts';
import { STATION_QUANTITIES, type Model } from '../../model/schema.ts';
import { readCoordinates, type Coordinates } from './coordinates.ts';
import { CLASHES, LIMITED_VALUES, PAR_FILE_KEYS, UNSUPPORTED_SWITCHES, UNWRITTEN_OUTPUTS } from './par-file-keys.ts';
import { Settings } from './settings.ts';
import {
  flagOf,
  integerOf,
  linesOf,
  numberOf,
  positiveOf,
  problemAt,
  refuse,
  type Line,
  type TextFile,
} from './text.ts';

/** The solver's settings. A switch that may be at fault is its line if it is on. */
export interface ParFile {
  readonly settings: Settings;
  readonly unsupported: readonly Problem[];
  readonly warnings: readonly Problem[];
  readonly coordinates: Coordinates;
  readonly steps: number;
  readonly dt: number;
  readonly sampleEvery: number;
  readonly record: Model['record'];
  readonly boundaries: Boundaries;
  /** What the depth of a source and the burial of a station are measured down from; with `none` they are z itself. */
  readonly datum: 'top' | 'floor' | 'none';
  readonly forces: boolean;
  readonly ricker: boolean;
  readonly externalTimeFunctions: boolean;
  /** Added in quadrature to every half duration. */
  readonly movieHalfDuration: number;
  readonly attenuation?: Line;
  readonly automaticBand: boolean;
  readonly anisotropy: boolean;
  /** Whether ordinary materials take their values from tomography files. */
  readonly tomography: boolean;
  /** With its last slash. */
  readonly tomographyFolder: string;
  readonly pml?: Line;
  readonly freeFloor?: Line;
  readonly oceanLoad?: Line;
  readonly pressureTrick?: Line;
}

function isOn(settings: Settings, key: string): boolean {
  const value = settings.find(key);
  return value !== undefined && flagOf(value);
}

function findUnsupported(settings: Settings): Problem[] {
  const switches = Object.entries(UNSUPPORTED_SWITCHES)
    .filter(([key]) => isOn(settings, key))
    .map(([key, what]) =>
      problemAt(settings.get(key), `${what} is not supported.`, `Set ${key} = .false. to run without it.`),
    );
  const values = Object.entries(LIMITED_VALUES).flatMap(([key, { allowed, otherwise }]) => {
    const value = settings.find(key);
    if (!value || allowed.includes(key === 'MODEL' ? value.text.toLowerCase() : String(integerOf(value)))) return [];
    return problemAt(value, `${otherwise} (${value.text}) is not supported.`, `Set ${key} = ${allowed[0]}.`);
  });
  const clashes = CLASHES.filter(({ keys }) => keys.every((key) => isOn(settings, key))).map(({ keys, message }) =>
    problemAt(settings.get(keys[0]), message, `Set ${keys[0]} = .false.`),
  );
  return [...switches, ...values, ...clashes];
}

function boundariesOf(on: (key: string) => boolean): ParFile['boundaries'] {
  const [kind, top] = on('PML_CONDITIONS')
    ? (['sponge', 'PML_INSTEAD_OF_FREE_SURFACE'] as const)
    : ([on('STACEY_ABSORBING_CONDITIONS') ? 'stacey' : 'free', 'STACEY_INSTEAD_OF_FREE_SURFACE'] as const);
  return { sides: kind, bottom: on('BOTTOM_FREE_SURFACE') ? 'free' : kind, top: on(top) ? kind : 'free' };
}

export function readParFile(source: TextFile): ParFile {
  const settings = new Settings(source.file, [...linesOf(source)], PAR_FILE_KEYS);
  const on = (key: string): boolean => isOn(settings, key);
  const unsupported = findUnsupported(settings);
  const unwritten = Object.entries(UNWRITTEN_OUTPUTS)
    .filter(([key]) => on(key))
    .map(([key, what]) =>
      problemAt(settings.get(key), `Lobatto writes no ${what}.`, 'The seismograms are not affected.'),
    );

  const record = STATION_QUANTITIES.filter((quantity) => on(`SAVE_SEISMOGRAMS_${quantity.toUpperCase()}`));
  if (!record.length && !unsupported.length) {
    refuse(
      settings.get('SAVE_SEISMOGRAMS_DISPLACEMENT'),
      'No kind of seismogram is saved.',
      'Set this or another SAVE_SEISMOGRAMS switch to .true.',
    );
  }
  const lineIfOn = (key: string): Line | undefined => (on(key) ? settings.get(key) : undefined);
  const freeFloor = lineIfOn('BOTTOM_FREE_SURFACE');
  const tomographyPath = settings.find('TOMOGRAPHY_PATH')?.text ?? 'DATA/tomo_files';
  const subsampling = settings.find('NTSTEP_BETWEEN_OUTPUT_SAMPLE') ?? settings.find('subsamp_seismos');
  const movie = ['MOVIE_SURFACE', 'MOVIE_VOLUME', 'CREATE_SHAKEMAP'].some(on);
  return {
    settings,
    unsupported,
    warnings: [...settings.warnings, ...unwritten],
    coordinates: readCoordinates(settings),
    steps: integerOf(settings.get('NSTEP'), 2),
    dt: positiveOf(settings.get('DT')),
    sampleEvery: subsampling ? integerOf(subsampling, 1) : 1,
    record,
    boundaries: boundariesOf(on),
    // SPECFEM3D measures from the first free face that it finds, and it lists a free floor before the top.
    datum: on('USE_SOURCES_RECEIVERS_Z') ? 'none' : freeFloor ? 'floor' : 'top',
    forces: on('USE_FORCE_POINT_SOURCE'),
    ricker: on('USE_RICKER_TIME_FUNCTION'),
    externalTimeFunctions: on('USE_EXTERNAL_SOURCE_FILE'),
    movieHalfDuration: movie ? numberOf(settings.get('HDUR_MOVIE')) : 0,
    attenuation: lineIfOn('ATTENUATION'),
    automaticBand: on('COMPUTE_FREQ_BAND_AUTOMATIC'),
    anisotropy: on('ANISOTROPY'),
    tomography: settings.get('MODEL').text.toLowerCase() === 'tomo',
    tomographyFolder: tomographyPath.replace(/\/*$/, '/').replace(/^\.\//, ''),
    pml: lineIfOn('PML_CONDITIONS'),
    freeFloor,
    oceanLoad: lineIfOn('APPROXIMATE_OCEAN_LOAD'),
    pressureTrick: lineIfOn('USE_TRICK_FOR_BETTER_PRESSURE'),
  };
}

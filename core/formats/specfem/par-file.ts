import type { Problem } from '../../model/input-error.ts';
import { MOTIONS, type Model } from '../../model/schema.ts';
import { readCoordinates, type Coordinates } from './coordinates.ts';
import { LIMITED_VALUES, PAR_FILE_KEYS, UNSUPPORTED_SWITCHES, UNWRITTEN_OUTPUTS } from './par-file-keys.ts';
import { Settings } from './settings.ts';
import { flagOf, integerOf, linesOf, numberOf, positiveOf, problemAt, refuse, type TextFile } from './text.ts';

/** The solver's settings. */
export interface ParFile {
  readonly settings: Settings;
  readonly unsupported: readonly Problem[];
  readonly warnings: readonly Problem[];
  readonly coordinates: Coordinates;
  readonly steps: number;
  readonly dt: number;
  readonly sampleEvery: number;
  readonly record: Model['record'];
  readonly boundaries: Required<NonNullable<Model['boundaries']>>;
  /** What the depth of a source and the burial of a station are measured down from; with `none` they are z itself. */
  readonly datum: 'top' | 'floor' | 'none';
  readonly forces: boolean;
  readonly ricker: boolean;
  readonly externalTimeFunctions: boolean;
  /** Added in quadrature to every half duration. */
  readonly movieHalfDuration: number;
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
  return [...switches, ...values];
}

export function readParFile(source: TextFile): ParFile {
  const settings = new Settings(source.file, [...linesOf(source)], PAR_FILE_KEYS);
  const on = (key: string): boolean => isOn(settings, key);
  const unsupported = findUnsupported(settings);
  const unwritten = Object.entries(UNWRITTEN_OUTPUTS)
    .filter(([key]) => on(key))
    .map(([key, what]) =>
      problemAt(settings.get(key), `Lobatto writes no ${what}.`, 'The seismograms of motion are not affected.'),
    );

  const record = MOTIONS.filter((quantity) => on(`SAVE_SEISMOGRAMS_${quantity.toUpperCase()}`));
  if (!record.length && !unsupported.length) {
    refuse(
      settings.get('SAVE_SEISMOGRAMS_DISPLACEMENT'),
      'Neither displacement, velocity nor acceleration is saved, and pressure and strain are not supported.',
      'Set one of the first three to .true.',
    );
  }
  const stacey = on('STACEY_ABSORBING_CONDITIONS');
  const freeFloor = on('BOTTOM_FREE_SURFACE');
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
    boundaries: {
      sides: stacey ? 'stacey' : 'free',
      bottom: stacey && !freeFloor ? 'stacey' : 'free',
      top: stacey && on('STACEY_INSTEAD_OF_FREE_SURFACE') ? 'stacey' : 'free',
    },
    // SPECFEM3D measures from the first free face that it finds, and it lists a free floor before the top.
    datum: on('USE_SOURCES_RECEIVERS_Z') ? 'none' : freeFloor ? 'floor' : 'top',
    forces: on('USE_FORCE_POINT_SOURCE'),
    ricker: on('USE_RICKER_TIME_FUNCTION'),
    externalTimeFunctions: on('USE_EXTERNAL_SOURCE_FILE'),
    movieHalfDuration: movie ? numberOf(settings.get('HDUR_MOVIE')) : 0,
  };
}

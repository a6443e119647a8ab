import { readDeck } from '../../../../core/formats/specfem/deck.ts';
import { InputError } from '../../../../core/model/input-error.ts';

export type Files = Record<string, string | Uint8Array | undefined>;
type Values = Record<string, string | number | boolean>;

export const PAR = 'DATA/Par_file';
export const MESH = 'DATA/meshfem3D_files/Mesh_Par_file';
export const INTERFACES = 'DATA/meshfem3D_files/interfaces.dat';
export const CMT = 'DATA/CMTSOLUTION';
export const FORCE = 'DATA/FORCESOLUTION';
export const STATIONS = 'DATA/STATIONS';

const settings = (values: Values) =>
  Object.entries(values)
    .map(([key, value]) => `${key} = ${typeof value === 'boolean' ? `.${value}.` : value}\n`)
    .join('');

export const parFile = (changes: Values = {}) =>
  settings({
    SIMULATION_TYPE: 1,
    UTM_PROJECTION_ZONE: 11,
    SUPPRESS_UTM_PROJECTION: true,
    NSTEP: 250,
    DT: '1.d-2',
    MODEL: 'default',
    ATTENUATION: false,
    ANISOTROPY: false,
    PML_CONDITIONS: false,
    STACEY_ABSORBING_CONDITIONS: true,
    STACEY_INSTEAD_OF_FREE_SURFACE: false,
    HDUR_MOVIE: 0,
    USE_FORCE_POINT_SOURCE: false,
    USE_RICKER_TIME_FUNCTION: false,
    SAVE_SEISMOGRAMS_DISPLACEMENT: true,
    SAVE_SEISMOGRAMS_VELOCITY: false,
    SAVE_SEISMOGRAMS_ACCELERATION: false,
    ...changes,
    GPU_MODE: false,
  });

export const ROCK = '1 2500 3400 1900 9999 9999 0 2';
export const SOIL = '2 2200 2600 1400 9999 9999 0 2';

/** By default, 6 × 5 × 4 cubes of 500 m. */
export function meshFile(changes: Values = {}, materials = [ROCK], regions = ['1 -1 1 -1 1 4 1']) {
  const keys = settings({
    LATITUDE_MIN: 0,
    LATITUDE_MAX: 2500,
    LONGITUDE_MIN: 0,
    LONGITUDE_MAX: 3000,
    DEPTH_BLOCK_KM: 2,
    UTM_PROJECTION_ZONE: 11,
    SUPPRESS_UTM_PROJECTION: true,
    INTERFACES_FILE: 'interfaces.dat',
    CAVITY_FILE: 'no_cavity.dat',
    NEX_XI: 6,
    NEX_ETA: 5,
    NPROC_XI: 1,
    NPROC_ETA: 1,
    USE_REGULAR_MESH: true,
    ...changes,
  });
  const table = (key: string, rows: string[]) => `${key} = ${rows.length}\n${rows.join('\n')}\n`;
  return keys + table('NMATERIALS', materials) + table('NREGIONS', regions);
}

type Surface = [grid: string, heights: number[], elements: number];

export const level = (z: number, elements: number): Surface => ['.true. 2 2 0 0 1e7 1e7', [z, z, z, z], elements];

/** From the lowest up. */
export function interfaces(...surfaces: Surface[]): Files {
  const rows = surfaces.flatMap(([grid], index) => [grid, `z${index}.dat`]);
  return {
    [INTERFACES]: `${[surfaces.length, ...rows, ...surfaces.map(([, , elements]) => elements)].join('\n')}\n`,
    ...Object.fromEntries(surfaces.map(([, z], index) => [`DATA/meshfem3D_files/z${index}.dat`, `${z.join('\n')}\n`])),
  };
}

export const cmt = ({ x = 1210, y = 1340, depth = 0.63, half = 0.5, shift = 0 } = {}) =>
  `PDE 2020 1 1 0 0 0.0 0.0 0.0 0.0 3.0 3.0 test\nevent name: quake\ntime shift: ${shift}\nhalf duration: ${half}\n` +
  `latorUTM: ${y}\nlongorUTM: ${x}\ndepth: ${depth}\n` +
  'Mrr: 1.0e+20\nMtt: 2.0e+20\nMpp: 3.0e+20\nMrt: 4.0e+20\nMrp: 5.0e+20\nMtp: 6.0e+20\n';

/** 10 N, along (0.6, 0, −0.8). */
export const force = ({ type = 0, half = 0.5, shift = 0 } = {}) =>
  `FORCE 001\ntime shift: ${shift}\nhdurorf0: ${half}\nlatorUTM: 1340\nlongorUTM: 1210\ndepth: 0.63\n` +
  `source time function: ${type}\nfactor force source: 1.d1\ncomponent dir vect source E: 3\n` +
  'component dir vect source N: 0\ncomponent dir vect source Z_UP: -4\n';

export const sampleDeck = (changes: Files = {}): Files => ({
  [PAR]: parFile(),
  [MESH]: meshFile(),
  ...interfaces(level(0, 4)),
  [CMT]: cmt(),
  [STATIONS]: 'A XX 1900 2300 0 0\nB XX 400 1500 99 700\n',
  ...changes,
});

export function read(changes: Files = {}) {
  const files = sampleDeck(changes);
  return readDeck((path) => {
    const content = files[path];
    return typeof content === 'string' ? new TextEncoder().encode(content) : content;
  });
}

/** The text of the InputError that the deck must give. */
export function refusal(changes: Files) {
  try {
    read(changes);
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
  throw new Error('The deck was accepted.');
}

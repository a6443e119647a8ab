import { PAR_FILE_KEYS } from '../../formats/specfem/par-file-keys.ts';

export type Settings = Readonly<Record<string, string | number | boolean | undefined>>;

/** SPECFEM3D wants every key. Those that are not here, and that a deck does not set, are switches that are off. */
const USUAL: Settings = {
  ...{ SIMULATION_TYPE: 1, NOISE_TOMOGRAPHY: 0, NUMBER_OF_SIMULTANEOUS_RUNS: 1, NPROC: 1, PARTITIONING_TYPE: 1 },
  ...{
    UTM_PROJECTION_ZONE: 31,
    SUPPRESS_UTM_PROJECTION: true,
    USE_SOURCES_RECEIVERS_Z: true,
    USE_EXTERNAL_SOURCE_FILE: true,
  },
  ...{
    MODEL: 'default',
    LOCAL_PATH: './OUTPUT_FILES/DATABASES_MPI',
    SEP_MODEL_DIRECTORY: './DATA/',
    TRACTION_PATH: './DATA/',
    FKMODEL_FILE: 'none',
  },
  ...{
    ATTENUATION_f0_REFERENCE: 1,
    MIN_ATTENUATION_PERIOD: 1,
    MAX_ATTENUATION_PERIOD: 10,
    OLSEN_ATTENUATION_RATIO: 0.05,
  },
  ...{
    RATIO_BY_WHICH_TO_INCREASE_IT: 1,
    f0_FOR_PML: 1,
    NT_DUMP_ATTENUATION: 500,
    INJECTION_TECHNIQUE_TYPE: 1,
    HDF5_IO_NODES: 0,
  },
  ...{ MOVIE_TYPE: 1, NTSTEP_BETWEEN_FRAMES: 100, HDUR_MOVIE: 0, NTSTEP_BETWEEN_OUTPUT_INFO: 500 },
  ...{ NTSTEP_BETWEEN_OUTPUT_ENERGY: 100, NTSTEP_BETWEEN_READ_ADJSRC: 0 },
};
const OLD_NAMES = ['subsamp_seismos', 'WRITE_SEISMOGRAMS_BY_MASTER'];

/** What the deck sets comes first. */
export function parFileText(own: Settings): string {
  const keys = new Set([...Object.keys(own), ...PAR_FILE_KEYS.required, ...PAR_FILE_KEYS.optional]);
  const lines = [...keys]
    .filter((key) => !OLD_NAMES.includes(key))
    .map((key) => {
      const value = own[key] ?? USUAL[key] ?? false;
      return `${key.padEnd(36)}= ${typeof value === 'boolean' ? `.${value}.` : value}\n`;
    });
  return lines.join('');
}

import type { Vocabulary } from './settings.ts';

/** Switches that change the result and have no counterpart in a model, each with what it asks for. */
export const UNSUPPORTED_SWITCHES: Readonly<Record<string, string>> = {
  GRAVITY: 'Gravity',
  USE_LDDRK: 'Runge-Kutta time stepping',
  LTS_MODE: 'Local time stepping',
  INVERSE_FWI_FULL_PROBLEM: 'Waveform inversion',
  USE_SOURCE_ENCODING: 'Source encoding',
  COUPLE_WITH_INJECTION_TECHNIQUE: 'An injected wavefield',
  MESH_A_CHUNK_OF_THE_EARTH: 'A spherical chunk',
  RECIPROCITY_AND_KH_INTEGRAL: 'The Kirchhoff-Helmholtz integral',
};

/** Switches that cannot be on together. The first is the one to turn off. */
export const CLASHES: readonly { keys: readonly string[]; message: string }[] = [
  { keys: ['USE_OLSEN_ATTENUATION', 'ATTENUATION'], message: 'Olsen’s rule for Q is not supported in a deck.' },
  { keys: ['STACEY_ABSORBING_CONDITIONS', 'PML_CONDITIONS'], message: 'A C-PML is asked for as well.' },
  ...['DISPLACEMENT', 'VELOCITY', 'ACCELERATION', 'STRAIN'].map((kind) => ({
    keys: ['USE_TRICK_FOR_BETTER_PRESSURE', `SAVE_SEISMOGRAMS_${kind}`],
    message: `The pressure trick spoils the ${kind.toLowerCase()}, which is saved too.`,
  })),
];

/** Keys of which only the given values can be run, each with what any other value asks for. */
export const LIMITED_VALUES: Readonly<Record<string, { allowed: readonly string[]; otherwise: string }>> = {
  SIMULATION_TYPE: { allowed: ['1'], otherwise: 'An adjoint or kernel run' },
  NOISE_TOMOGRAPHY: { allowed: ['0'], otherwise: 'A noise simulation' },
  MODEL: { allowed: ['default', 'tomo'], otherwise: 'A built-in or stored Earth model' },
  NUMBER_OF_SIMULTANEOUS_RUNS: { allowed: ['1'], otherwise: 'A set of simultaneous runs' },
  // The internal mesher puts the extra nodes where an 8-node element has them anyway.
  NGNOD: { allowed: ['8', '27'], otherwise: 'This number of nodes to an element' },
};

/** Switches that ask for files other than plain seismograms, which they leave unchanged. */
export const UNWRITTEN_OUTPUTS: Readonly<Record<string, string>> = {
  USE_BINARY_FOR_SEISMOGRAMS: 'binary traces',
  SU_FORMAT: 'Seismic Unix files',
  ASDF_FORMAT: 'ASDF files',
  HDF5_FORMAT: 'HDF5 files',
  SAVE_ALL_SEISMOS_IN_ONE_FILE: 'single file of all traces',
  MOVIE_SURFACE: 'surface movie files',
  MOVIE_VOLUME: 'volume movie files',
  CREATE_SHAKEMAP: 'shake map file',
  OUTPUT_ENERGY: 'energy curve',
  SAVE_FORWARD: 'final wavefield',
};

const words = (text: string): string[] => text.trim().split(/\s+/);

/** GPU_MODE changes nothing, but stands near the end of every Par_file, so a file without it is not whole. */
const REQUIRED = words(`
  SIMULATION_TYPE UTM_PROJECTION_ZONE SUPPRESS_UTM_PROJECTION NSTEP DT MODEL ATTENUATION ANISOTROPY PML_CONDITIONS
  STACEY_ABSORBING_CONDITIONS STACEY_INSTEAD_OF_FREE_SURFACE HDUR_MOVIE USE_FORCE_POINT_SOURCE USE_RICKER_TIME_FUNCTION
  SAVE_SEISMOGRAMS_DISPLACEMENT SAVE_SEISMOGRAMS_VELOCITY SAVE_SEISMOGRAMS_ACCELERATION GPU_MODE`);

/** Absent from the files of older versions, and then off or needed only by a switch that is on. */
const DEFAULTED = words(`
  BOTTOM_FREE_SURFACE USE_SOURCES_RECEIVERS_Z USE_EXTERNAL_SOURCE_FILE NTSTEP_BETWEEN_OUTPUT_SAMPLE subsamp_seismos
  TOMOGRAPHY_PATH ATTENUATION_f0_REFERENCE MIN_ATTENUATION_PERIOD MAX_ATTENUATION_PERIOD COMPUTE_FREQ_BAND_AUTOMATIC
  USE_OLSEN_ATTENUATION PML_INSTEAD_OF_FREE_SURFACE APPROXIMATE_OCEAN_LOAD USE_TRICK_FOR_BETTER_PRESSURE
  SAVE_SEISMOGRAMS_PRESSURE SAVE_SEISMOGRAMS_STRAIN`);

/** These tune how SPECFEM3D works or reports, or belong to a switch that is refused or replaced. */
const WITHOUT_EFFECT = words(`
  NPROC PARTITIONING_TYPE INCREASE_CFL_FOR_LDDRK RATIO_BY_WHICH_TO_INCREASE_IT SEP_MODEL_DIRECTORY TOPOGRAPHY
  OLSEN_ATTENUATION_RATIO f0_FOR_PML UNDO_ATTENUATION_AND_OR_PML
  NT_DUMP_ATTENUATION MOVIE_TYPE MOVIE_VOLUME_STRESS SAVE_DISPLACEMENT USE_HIGHRES_FOR_MOVIES NTSTEP_BETWEEN_FRAMES
  SAVE_MESH_FILES LOCAL_PATH NTSTEP_BETWEEN_OUTPUT_INFO PRINT_SOURCE_TIME_FUNCTION NTSTEP_BETWEEN_OUTPUT_SEISMOS
  SAVE_SEISMOGRAMS_IN_ADJOINT_RUN WRITE_SEISMOGRAMS_BY_MAIN WRITE_SEISMOGRAMS_BY_MASTER NTSTEP_BETWEEN_OUTPUT_ENERGY
  NTSTEP_BETWEEN_READ_ADJSRC READ_ADJSRC_ASDF ANISOTROPIC_KL SAVE_TRANSVERSE_KL ANISOTROPIC_VELOCITY_KL
  APPROXIMATE_HESS_KL SAVE_MOHO_MESH INJECTION_TECHNIQUE_TYPE TRACTION_PATH FKMODEL_FILE BROADCAST_SAME_MESH_AND_MODEL
  ADIOS_ENABLED ADIOS_FOR_DATABASES ADIOS_FOR_MESH ADIOS_FOR_FORWARD_ARRAYS ADIOS_FOR_KERNELS
  ADIOS_FOR_UNDO_ATTENUATION HDF5_ENABLED HDF5_FOR_MOVIES HDF5_IO_NODES`);

export const PAR_FILE_KEYS: Vocabulary = {
  required: REQUIRED,
  optional: [
    ...DEFAULTED,
    ...WITHOUT_EFFECT,
    ...[UNSUPPORTED_SWITCHES, LIMITED_VALUES, UNWRITTEN_OUTPUTS].flatMap((table) => Object.keys(table)),
  ],
};

/** The largest inputs that are accepted. Each is checked before the work that it would cause. */
export const LIMITS = {
  modelBytes: 8 * 2 ** 20,
  namedFileBytes: 256 * 2 ** 20,
  /** Values in a model file, counting an alias as all that it stands for. */
  values: 2_000_000,
  nesting: 32,
  layers: 200,
  bodies: 200,
  hills: 200,
  gridHeights: 4_000_000,
  /** Of a grid in a file, of which only the part under the domain is used. */
  rasterCells: 64_000_000,
  volumeNodes: 10_000_000,
  pulseSamples: 1_000_000,
  sources: 100_000,
  stations: 100_000,
  /** In one drop on the app. */
  importedFiles: 5000,
  /** In one file of recordings. */
  recordedSamples: 100_000_000,
  channelsInGauge: 200,
  matrixBytes: 2 ** 31 - 1,
  matrixEntries: 100_000_000,
  elements: 50_000_000,
  staticElements: 1_000_000,
  steps: 10_000_000,
  /** Samples of one quantity, over all stations and components. */
  traceSamples: 500_000_000,
  /** As many as Slurm's arrays hold by default. */
  sweepRuns: 1000,
  sweepEntries: 20,
  /** The model files of all a sweep's runs together, without the files that they name. */
  sweepBytes: 256 * 2 ** 20,
  /** Problems or warnings reported at a time. */
  problems: 20,
} as const;

/** What a file may be to a model, with the words for it in a menu. */
export const USE_LABELS = {
  sources: 'Sources',
  receivers: 'Receivers',
  layers: 'Layers',
  terrain: 'Terrain',
  seafloor: 'Terrain, with sea below z = 0',
  interface: 'Top of a new deepest layer',
  basin: 'Floor of a basin',
  volume: '3-D model',
  recordings: 'Recordings and responses',
  mesh: 'Mesh',
} as const;

export type FileUse = keyof typeof USE_LABELS;
export const FILE_USES = Object.keys(USE_LABELS) as FileUse[];
export const SURFACE_USES: readonly FileUse[] = ['terrain', 'seafloor', 'interface', 'basin'];

/** A file, and how it is to be taken. */
export interface FileChoice {
  readonly file: string;
  readonly use: FileUse;
  /** Which of several events, or of several grids. */
  readonly event?: string;
  readonly variable?: string;
  /** Of a file in metres that does not say whose they are. */
  readonly utmZone?: number;
}

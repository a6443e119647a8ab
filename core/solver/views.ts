/** What a frame holds at each of its points: particle velocity (m/s), its divergence and the size of its curl (1/s). */
export const FRAME_CHANNELS = ['east', 'north', 'up', 'divergence', 'curl'] as const;

/** A regular grid over the map, edges included. Points run west to east, then south to north. */
export interface MapGrid {
  readonly x: readonly [number, number];
  readonly y: readonly [number, number];
  readonly size: readonly [number, number];
}

/** A regular grid over a box, edges included. Points run west to east, south to north, then upwards. */
export interface VolumeGrid {
  readonly x: readonly [number, number];
  readonly y: readonly [number, number];
  readonly z: readonly [number, number];
  readonly size: readonly [number, number, number];
}

/**
 * Where and when a run's frames are sampled. Frame n is at time `start + n * interval`. The grids cover the mesh less
 * its sponge, and their points in a cavity or past the mesh's edge repeat the nearest that is in the mesh.
 */
export interface FrameLayout {
  /** Sampled on top of the solid ground, which under water is the sea floor. */
  readonly surface: MapGrid;
  /** Points in the air repeat the ground or water below them, so that interpolation holds up to the surface. */
  readonly volume: VolumeGrid;
  readonly start: number;
  readonly interval: number;
  readonly frameCount: number;
  readonly bytesPerFrame: number;
}

/** Values in 16 bits, laid out [channel][point]: the SI value is `values[i] * scales[channel]`. */
export interface PackedField {
  readonly scales: readonly number[];
  readonly values: Int16Array;
}

export interface Frame {
  readonly index: number;
  readonly time: number;
  readonly surface: PackedField;
  readonly volume: PackedField;
}

/** The largest horizontal motion of each surface point over a run, after a low-pass filter at `band` Hz. */
export interface PeakMaps {
  readonly grid: MapGrid;
  readonly band: number;
  /** m/s */
  readonly velocity: Float32Array;
  /** m/s² */
  readonly acceleration: Float32Array;
}

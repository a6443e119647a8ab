import type { ModelInput } from '../../../../core/model/schema.ts';
import { validateModel } from '../../../../core/model/validate.ts';
import type { Frame, FrameLayout, PackedField } from '../../../../core/solver/views.ts';

/** 4 km by 2 km by 1 km, in 4 × 2 × 4 elements: one of soil over three of rock. */
export function smallModel(changes: Partial<ModelInput> = {}) {
  return validateModel({
    lobatto: 1,
    boundaries: { sides: 'stacey', bottom: 'stacey' },
    domain: { x: [0, 4000], y: [0, 2000], depth: 1000 },
    frequency: 1,
    duration: 5,
    layers: [
      { name: 'Soil', thickness: 250, vp: 2000, vs: 1000, rho: 2000, elements: 1 },
      { vp: 4000, vs: 2000, rho: 2600, elements: 3 },
    ],
    sources: [{ at: { x: 1000, y: 1000, depth: 500 }, force: { z: 1 }, pulse: { shape: 'ricker', centre: 2 } }],
    mesh: { columns: [4, 2] },
    ...changes,
  });
}

export const LAYOUT: FrameLayout = {
  surface: { x: [0, 4000], y: [0, 2000], size: [20, 10] },
  volume: { x: [0, 4000], y: [0, 2000], z: [-1000, 0], size: [20, 10, 5] },
  start: -0.5,
  interval: 0.05,
  frameCount: 111,
  bytesPerFrame: 12_000,
};

/** Five channels of SI values, packed as the solver packs them. */
export function pack(channels: number[][]): PackedField {
  const scales = channels.map((values) => Math.max(...values.map(Math.abs)) / 32767);
  const values = channels.flatMap((values, channel) => values.map((value) => Math.round(value / scales[channel])));
  return { scales, values: Int16Array.from(values) };
}

/** A frame in which every point moves at the same speed in every channel. */
export function evenFrame(index: number, surface: number, volume: number): Frame {
  const field = (points: number, value: number) => pack(Array.from({ length: 5 }, () => Array(points).fill(value)));
  const time = LAYOUT.start + index * LAYOUT.interval;
  return { index, time, surface: field(200, surface), volume: field(1000, volume) };
}

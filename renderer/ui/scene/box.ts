import type { Vec3 } from '../../../core/model/vector.ts';

export type Axis = 0 | 1 | 2;
export const AXES = [0, 1, 2] as const;

/**
 * The box around the model, in metres. Everything drawn is placed in *fractions* of it, from 0 to 1 along each axis,
 * so that UTM offsets cost no digits on the GPU and vertical exaggeration is a single scale.
 */
export interface Box {
  readonly min: Vec3;
  readonly size: Vec3;
}

export function alongAxes(value: (axis: Axis) => number): Vec3 {
  return [value(0), value(1), value(2)];
}

export function toFraction(box: Box, axis: Axis, metres: number): number {
  return (metres - box.min[axis]) / box.size[axis];
}

export function toMetres(box: Box, axis: Axis, fraction: number): number {
  return box.min[axis] + fraction * box.size[axis];
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

export const BOX_CORNERS: readonly Vec3[] = Array.from({ length: 8 }, (_, corner) =>
  alongAxes((axis) => (corner >> axis) & 1),
);

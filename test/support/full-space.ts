import type { Material } from '../../core/model/material.ts';
import type { Vec3 } from '../../core/model/vector.ts';
import { forceDisplacement, type History } from '../../core/solver/measure/stokes.ts';

export { forceDisplacement };

/** Stokes's solution for a moment tensor, given by its columns, as three pairs of opposed forces very close together. */
export function momentDisplacement(material: Material, columns: Vec3[], history: History, offset: Vec3, time: number) {
  const arm = 1e-4 * Math.hypot(...offset);
  const total = [0, 0, 0];
  columns.forEach((column, along) => {
    for (const side of [1, -1]) {
      const moved = offset.map((at, axis) => at - (axis === along ? side * arm : 0)) as unknown as Vec3;
      forceDisplacement(material, column, history, moved, time).forEach(
        (u, axis) => (total[axis] += (side * u) / (2 * arm)),
      );
    }
  });
  return total;
}

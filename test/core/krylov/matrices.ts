import { compressRows } from '../../../core/model/sparse-matrix.ts';

export function matrixOf(size: number, entries: (readonly number[])[]) {
  const [rows, columns, values] = [0, 1, 2].map((at) => entries.map((entry) => entry[at]));
  return compressRows(size, rows, columns, values);
}

/** Diffusion on a square with uneven, irrational weights; with `wind`, it is not symmetric. */
export function diffusion(side: number, wind = 0) {
  const entries: number[][] = [];
  for (let node = 0; node < side * side; node++) {
    entries.push([node, node, 0.01]);
    for (const other of [node % side < side - 1 ? node + 1 : -1, node + side < side * side ? node + side : -1]) {
      if (other < 0) continue;
      const weight = 1.5 + Math.sin(node + 0.3 * other);
      entries.push(
        [node, node, weight + wind],
        [other, other, weight],
        [node, other, -weight - wind],
        [other, node, -weight],
      );
    }
  }
  return matrixOf(side * side, entries);
}

/** A beam's fourth difference, whose condition number is about size⁴ / 6. */
export function beam(size: number) {
  const stencil = [1, -4, 6, -4, 1].map((weight) => weight / Math.PI);
  const entries = Array.from({ length: size }, (_, row) =>
    stencil.map((weight, at) => [row, row + at - 2, weight]).filter(([, column]) => column >= 0 && column < size),
  );
  return matrixOf(size, entries.flat());
}

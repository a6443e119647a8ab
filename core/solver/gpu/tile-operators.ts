import type { Basis } from '../../mesh/basis.ts';

/** W⁻¹ Dᵀ W, by rows: the derivative's transpose with the weights W folded in. */
export function weakDerivative({ size, weights, derivative }: Basis): Float64Array {
  return derivative.map((_, at) => {
    const [row, column] = [Math.floor(at / size), at % size];
    return (derivative[column * size + row] * weights[column]) / weights[row];
  });
}

/** The bits of the nearest 16-bit float to a value within its range, and what is left over. */
export function splitHalf(value: number): [bits: number, rest: number] {
  const exponent = Math.max(Math.floor(Math.log2(Math.abs(value))), -14);
  const digits = Math.round(Math.abs(value) * 2 ** (10 - exponent));
  const bits = ((exponent + 14) << 10) + digits;
  return [value < 0 ? 0x8000 | bits : bits, value - Math.sign(value) * digits * 2 ** (exponent - 10)];
}

/** `tile_operators` of tiles.wgsl. */
export function tileOperators(basis: Basis, tile: number): Uint16Array {
  const { size } = basis;
  const tiles = new Uint16Array(8 * tile * tile);
  [basis.derivative, weakDerivative(basis)].forEach((matrix, which) => {
    for (let corner = 0; corner + size <= tile; corner += size) {
      matrix.forEach((entry, at) => {
        const [row, column] = [corner + Math.floor(at / size), corner + (at % size)];
        const [high, rest] = splitHalf(entry);
        [high, splitHalf(rest)[0]].forEach((bits, part) => {
          tiles[((4 * which + part) * tile + row) * tile + column] = bits;
          tiles[((4 * which + 2 + part) * tile + column) * tile + row] = bits;
        });
      });
    }
  });
  return tiles;
}

/** ELEMENT_TILES of tiles.wgsl, in entries. */
export function elementEntries(size: number, tile: number): number {
  return tile ** 2 * Math.ceil((3 * size) / Math.floor(tile / size) ** 2);
}

/** `entry_in_tiles` of tiles.wgsl, for a node numbered as in a NodeMap. */
export function entryInTiles(size: number, tile: number, component: number, node: number): number {
  const across = Math.floor(tile / size);
  const plane = component * size + Math.floor(node / size ** 2);
  const cell = plane % across ** 2;
  const row = size * Math.floor(cell / across) + (Math.floor(node / size) % size);
  return (Math.floor(plane / across ** 2) * tile + row) * tile + size * (cell % across) + (node % size);
}

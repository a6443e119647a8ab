/** Where a node of a box's lattice lies, given its share of the way along each axis. */
export type Placement = (along: readonly number[]) => readonly number[];

const CORNERS = [
  [0, 0, 0],
  [1, 0, 0],
  [1, 1, 0],
  [0, 1, 0],
  [0, 0, 1],
  [1, 0, 1],
  [1, 1, 1],
  [0, 1, 1],
];

function* lattice([nx, ny, nz]: readonly number[]): Generator<number[]> {
  for (let k = 0; k < nz; k++) for (let j = 0; j < ny; j++) for (let i = 0; i < nx; i++) yield [i, j, k];
}

/** A Gmsh 2.2 file of eight-node hexahedra, in physical volume 1. */
export function gmshBox(counts: readonly number[], place: Placement): string {
  const sizes = counts.map((count) => count + 1);
  const numberOf = ([i, j, k]: readonly number[]): number => 1 + i + sizes[0] * (j + sizes[1] * k);
  const nodes = Array.from(lattice(sizes), (node) =>
    [numberOf(node), ...place(node.map((index, axis) => index / counts[axis]))].join(' '),
  );
  const elements = Array.from(lattice(counts), (cell, index) => {
    const corners = CORNERS.map((corner) => numberOf(corner.map((step, axis) => cell[axis] + step)));
    return [index + 1, 5, 2, 1, 1, ...corners].join(' ');
  });
  const section = (name: string, lines: readonly string[]): string =>
    `$${name}\n${lines.length}\n${lines.join('\n')}\n$End${name}\n`;
  return `$MeshFormat\n2.2 0 8\n$EndMeshFormat\n${section('Nodes', nodes)}${section('Elements', elements)}`;
}

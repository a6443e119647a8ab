import type { Mesh } from '../../core/mesh/mesh.ts';
import type { Material } from '../../core/model/material.ts';
import type { Vec3 } from '../../core/model/vector.ts';

export const ROCK: Material = { vp: 3000, vs: 1700, rho: 2400 };
export const SEDIMENT: Material = { vp: 2200, vs: 900, rho: 1900 };

/** Repeatable numbers in [0, 1). */
export function seededRandom(seed: number) {
  let state = seed;
  return () => (state = (state * 16807) % 2147483647) / 2147483647;
}

interface GridOptions {
  size?: number;
  warp?: (point: Vec3) => Vec3;
  /** Bit f absorbs on the box's face f. */
  absorbing?: number;
  materials?: Material[];
}

/** A grid of cubes from the origin upwards, whose materials alternate irregularly. */
export function gridMesh([nx, ny, nz]: Vec3, options: GridOptions = {}): Mesh {
  const { size = 100, warp = (point: Vec3) => point, absorbing = 0, materials = [ROCK] } = options;
  const vertices: number[] = [];
  const corners: number[] = [];
  const faces: number[] = [];
  for (let k = 0; k <= nz; k++) {
    for (let j = 0; j <= ny; j++) {
      for (let i = 0; i <= nx; i++) {
        vertices.push(...warp([i * size, j * size, k * size]));
        if (i === nx || j === ny || k === nz) continue;
        for (let c = 0; c < 8; c++)
          corners.push(i + (c & 1) + (nx + 1) * (j + ((c >> 1) & 1) + (ny + 1) * (k + (c >> 2))));
        const outer = [i === 0, i === nx - 1, j === 0, j === ny - 1, k === 0, k === nz - 1];
        faces.push(outer.reduce((bits, isOuter, face) => bits | (Number(isOuter) << face), 0) & absorbing);
      }
    }
  }
  return {
    origin: [0, 0, 0],
    vertices: Float64Array.from(vertices),
    corners: Uint32Array.from(corners),
    materials,
    materialOf: Uint32Array.from(faces, (_, element) => Math.floor(element * 0.7) % materials.length),
    absorbingFaces: Uint8Array.from(faces),
  };
}

/** Moves each vertex by up to `reach` along every axis. */
export function jitter(reach: number, seed = 7) {
  const random = seededRandom(seed);
  return (point: Vec3) => point.map((at) => at + reach * (2 * random() - 1)) as unknown as Vec3;
}

function shuffled(count: number, random: () => number) {
  return Array.from({ length: count }, (_, index) => ({ index, key: random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ index }) => index);
}

/** The same body with its vertices renumbered and each element's axes turned at random, as imported meshes come. */
export function scrambled(mesh: Mesh, seed = 3): Mesh {
  const random = seededRandom(seed);
  const newNumber = shuffled(mesh.vertices.length / 3, random);
  const vertices = new Float64Array(mesh.vertices.length);
  newNumber.forEach((to, from) => vertices.set(mesh.vertices.subarray(3 * from, 3 * from + 3), 3 * to));
  const corners = mesh.corners.map((vertex) => newNumber[vertex]);
  const absorbingFaces = mesh.absorbingFaces.map((faces, element) => {
    for (let turn = 0; turn < 4; turn++) {
      // A quarter turn: the new axis a is the old b, and the new b is the old a reversed.
      const a = Math.floor(3 * random());
      const b = (a + 1) % 3;
      const old = corners.slice(8 * element, 8 * element + 8);
      for (let c = 0; c < 8; c++) {
        const rest = c & ~((1 << a) | (1 << b));
        corners[8 * element + c] = old[rest | (((c >> a) & 1) << b) | ((1 - ((c >> b) & 1)) << a)];
      }
      const [oldA, oldB] = [(faces >> (2 * a)) & 3, (faces >> (2 * b)) & 3];
      faces =
        (faces & ~((3 << (2 * a)) | (3 << (2 * b)))) |
        (oldB << (2 * a)) |
        (((oldA >> 1) | ((oldA & 1) << 1)) << (2 * b));
    }
    return faces;
  });
  return { ...mesh, vertices, corners, absorbingFaces };
}

/** A grid with each cube cut into six tetrahedra and each of those into four hexahedra: nothing like a grid. */
export function tetrahedralMesh(counts: Vec3, options: GridOptions = {}): Mesh {
  const grid = gridMesh(counts, options);
  const vertices: number[] = [];
  const numbers = new Map<string, number>();
  function centroid(of: number[]) {
    const key = of.toSorted().join();
    if (!numbers.has(key)) {
      numbers.set(key, numbers.size);
      for (let axis = 0; axis < 3; axis++)
        vertices.push(of.reduce((sum, vertex) => sum + grid.vertices[3 * vertex + axis], 0) / of.length);
    }
    return numbers.get(key) as number;
  }
  const corners: number[] = [];
  // Each tetrahedron runs from corner 0 to corner 7, in right-handed order.
  const middles = [
    [1, 3],
    [3, 2],
    [2, 6],
    [6, 4],
    [4, 5],
    [5, 1],
  ];
  const rightHanded = [
    [0, 1, 2, 3],
    [1, 0, 3, 2],
    [2, 3, 0, 1],
    [3, 2, 1, 0],
  ];
  for (let cube = 0; cube < grid.materialOf.length; cube++) {
    for (const middle of middles) {
      const tetrahedron = [0, ...middle, 7].map((corner) => grid.corners[8 * cube + corner]);
      for (const order of rightHanded) {
        const [apex, ...others] = order.map((at) => tetrahedron[at]);
        for (let c = 0; c < 8; c++) corners.push(centroid([apex, ...others.filter((_, axis) => (c >> axis) & 1)]));
      }
    }
  }
  const count = corners.length / 8;
  return {
    ...grid,
    vertices: Float64Array.from(vertices),
    corners: Uint32Array.from(corners),
    materialOf: new Uint32Array(count).map((_, element) => element % grid.materials.length),
    absorbingFaces: new Uint8Array(count),
  };
}

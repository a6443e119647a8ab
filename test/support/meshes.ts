import { elementMap, mapPoint } from '../../core/mesh/element-map.ts';
import type { Mesh } from '../../core/mesh/mesh.ts';
import type { Attenuation, Material, MaterialField } from '../../core/model/material.ts';
import type { Vec3 } from '../../core/model/vector.ts';

export const ROCK: Material = { vp: 3000, vs: 1700, rho: 2400 };
export const SEDIMENT: Material = { vp: 2200, vs: 900, rho: 1900 };
export const WATER: Material = { vp: 1500, vs: 0, rho: 1020 };

/** A solid with no symmetry at all. */
export const CRYSTAL: Material = {
  ...ROCK,
  stiffness: [24, 7, 6, 1, -0.8, 0.5, 21, 8, -0.6, 0.9, 1.1, 18, 0.7, -1.2, 0.4, 6, 0.3, -0.5, 7, 0.6, 8].map(
    (c) => 1e9 * c,
  ),
};

/** Three solids of equal weight: no fit, but near enough to a constant Q from 1 to 30 Hz. */
export const LOSSES: Attenuation = {
  times: [0.16, 0.03, 0.005],
  relaxation: (q) => ({ unrelaxed: 1 + 1.5 / q, defects: [1.3 / q, 0.9 / q, 1.3 / q] }),
};

/** A material whose every property varies by a tenth or so within an element of 100 m. */
export function varying(material: Material): MaterialField {
  const at = (x: number, y: number, z: number) => {
    const times = (value: number, n: number) => value * (1 + 0.1 * Math.sin((n * x + y) / 70 + z / (20 + 9 * n)));
    const { vp, vs, rho, qMu, qKappa, stiffness } = material;
    return {
      vp: times(vp, 1),
      vs: times(vs, 1.2),
      rho: times(rho, 2),
      qMu: qMu && times(qMu, 3),
      qKappa: qKappa && times(qKappa, 4),
      stiffness: stiffness?.map((entry) => times(entry, 1)),
    };
  };
  return { ...material, at };
}

/** The mesh with the material that `choose` gives for each element's centre. */
export function painted(mesh: Mesh, materials: MaterialField[], choose: (centre: Vec3) => number): Mesh {
  const materialOf = mesh.materialOf.map((_, element) => choose(mapPoint(elementMap(mesh, element), [0, 0, 0])));
  return { ...mesh, materials, materialOf };
}

/** The mesh with 27 nodes an element, every one of them moved by `bend`. */
export function curved(mesh: Mesh, bend: (point: Vec3) => Vec3): Mesh {
  const curves = Array.from(mesh.materialOf).flatMap((_, element) =>
    Array.from({ length: 27 }, (_, node) =>
      bend(
        mapPoint(elementMap(mesh, element), [(node % 3) - 1, (Math.floor(node / 3) % 3) - 1, Math.floor(node / 9) - 1]),
      ),
    ).flat(),
  );
  const { vertices } = mesh;
  const moved = vertices.map(
    (_, at) => bend([...vertices.subarray(at - (at % 3), at - (at % 3) + 3)] as never)[at % 3],
  );
  return { ...mesh, vertices: moved, curves: Float64Array.from(curves) };
}

/** A grid of so many columns with its opposite sides joined. */
export function periodic(mesh: Mesh, nx: number, ny: number): Mesh {
  const twins = new Uint32Array(mesh.vertices.length / 3).map((_, vertex) => {
    const [i, j] = [vertex % (nx + 1), Math.floor(vertex / (nx + 1)) % (ny + 1)];
    return vertex - (i === nx ? nx : 0) - (j === ny ? ny * (nx + 1) : 0);
  });
  return { ...mesh, twins };
}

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
  materials?: MaterialField[];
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

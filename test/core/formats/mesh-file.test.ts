import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { modelFromData } from '../../../core/formats/model-file.ts';
import { elementMap, mapPoint } from '../../../core/mesh/element-map.ts';
import { meshOf } from '../../../core/mesh/model-mesh.ts';
import { add } from '../../../core/model/vector.ts';
import { misfit } from '../../../core/signal/misfit.ts';
import { gmshBox } from '../../../scripts/gmsh-box.ts';
import { componentsOf, simulate } from '../../support/runs.ts';
import { problemsOf } from '../model/fixtures.ts';

const ROCK = { vp: 3400, vs: 2000, rho: 2500 };
const REST = {
  lobatto: 1,
  frequency: 2,
  duration: 1.5,
  sources: [
    { at: { x: 420, y: 330, depth: 380 }, force: { x: 1e9 }, pulse: { shape: 'gaussian', sigma: 0.15, centre: 0.7 } },
  ],
  receivers: [{ name: 'R', at: { x: 900, y: 500 } }],
};

function modelOf(files: Record<string, string | Uint8Array>, changes: object = { layers: [ROCK] }, mesh: object = {}) {
  const bytes = Object.entries(files).map(
    ([name, content]) => [name, typeof content === 'string' ? new TextEncoder().encode(content) : content] as const,
  );
  return modelFromData(
    { ...REST, boundaries: { sides: 'stacey', bottom: 'stacey' }, ...changes, mesh: { file: bytes[0][0], ...mesh } },
    new Map(bytes),
  );
}

/** Gmsh's order of a hexahedron's 27 nodes, in halves of its edges. */
const GMSH_NODES =
  '000 200 220 020 002 202 222 022 100 010 001 210 201 120 221 021 102 012 212 122 110 101 011 211 121 112 111'
    .split(' ')
    .map((node) => [...node].map(Number));
const BULGING = GMSH_NODES.map(([i, j, k]) => [
  500 * i,
  400 * j,
  400 * (k - 2) + (i === 1 && j === 1 && k === 2 ? 90 : 0),
]);

/** One element, in the physical volume 7, which is named rock. */
function gmsh4(nodes: number[][], binary: boolean) {
  const text = (value: string) => Buffer.from(value);
  const run = (
    Type: Int32ArrayConstructor | Float64ArrayConstructor | BigUint64ArrayConstructor,
    ...values: number[]
  ) =>
    binary
      ? Buffer.from(
          (Type === BigUint64Array ? BigUint64Array.from(values, BigInt) : (Type as Int32ArrayConstructor).from(values))
            .buffer,
        )
      : text(`${values.join(' ')}\n`);
  const [ints, sizes, doubles] = [Int32Array, BigUint64Array, Float64Array].map(
    (Type) =>
      (...values: number[]) =>
        run(Type, ...values),
  );
  const section = (name: string, ...parts: Buffer[]) => [
    text(`$${name}\n`),
    ...parts,
    text(`${binary ? '\n' : ''}$End${name}\n`),
  ];
  const tags = range(11, 11 + nodes.length);
  return Buffer.concat([
    ...section('MeshFormat', text(`4.1 ${Number(binary)} 8\n`), ...(binary ? [ints(1)] : [])),
    text('$PhysicalNames\n1\n3 7 "rock"\n$EndPhysicalNames\n'),
    ...section('Entities', sizes(0, 0, 0, 1), ints(1), doubles(0, 0, 0, 1, 1, 1), sizes(1), ints(7), sizes(0)),
    ...section(
      'Nodes',
      sizes(1, nodes.length, 11, 99),
      ints(3, 1, 0),
      sizes(nodes.length),
      sizes(...tags),
      doubles(...nodes.flat()),
    ),
    ...section('Elements', sizes(1, 1, 42, 42), ints(3, 1, nodes.length === 8 ? 5 : 12), sizes(1), sizes(42, ...tags)),
  ]);
}

test.each([false, true])(
  'Gmsh 4.1 gives a curved element its shape and its group’s material (binary: %s)',
  (binary) => {
    const mesh = meshOf(
      modelOf({ 'a.msh': gmsh4(BULGING, binary) }, {}, { groups: [{ group: 'rock', ...ROCK }] }),
      undefined,
    );
    const map = elementMap(mesh, 0);
    GMSH_NODES.forEach(([i, j, k], node) =>
      expect(add(mesh.origin, mapPoint(map, [i - 1, j - 1, k - 1]))).toEqual(
        BULGING[node].map((value) => expect.closeTo(value, 9)),
      ),
    );
    expect(mesh.materials[mesh.materialOf[0]]).toMatchObject(ROCK);
    expect([...mesh.absorbingFaces]).toEqual([0b011111]);
  },
);

const BOX = gmshBox([3, 2, 2], ([a, b, c]) => [1200 * a, 800 * b, 800 * (c - 1)]);

/** The same box as SPECFEM3D's files. */
function external() {
  const [nodes, elements] = [/\$Nodes\n(.*)\$EndNodes/s, /\$Elements\n(.*)\$EndElements/s].map(
    (pattern) => pattern.exec(BOX)![1],
  );
  return {
    'M/mesh_file': elements.replaceAll(' 5 2 1 1 ', ' '),
    'M/nodes_coords_file': nodes,
    'M/materials_file': range(1, 13)
      .map((element) => `${element} 1\n`)
      .join(''),
  };
}

test.each([
  ['Gmsh 2.2', { 'box.msh': BOX }, { sides: 'stacey', bottom: 'stacey' }],
  ['SPECFEM3D’s files', external(), { sides: 'stacey', bottom: 'stacey' }],
  ['Gmsh 2.2, with a sponge', { 'box.msh': BOX }, { spongeElements: 2 }],
])('a box from %s gives the traces of the same box meshed here', async (_, files, boundaries) => {
  const common = { boundaries, time: { step: 0.01 } };
  const imported = await simulate(modelOf(files, { layers: [ROCK], ...common }));
  const own = await simulate({
    ...REST,
    ...common,
    domain: { x: [0, 1200], y: [0, 800], depth: 800 },
    layers: [{ ...ROCK, elements: 2 }],
    mesh: { columns: [3, 2] },
  });
  expect(imported.record.elements).toBe(own.record.elements);
  expect(misfit(componentsOf(imported.traces, 'velocity', 0), componentsOf(own.traces, 'velocity', 0))).toBeLessThan(
    1e-9,
  );
});

test.each([
  [
    'an inverted element',
    BOX.replace('\n18 400 400 -400\n', '\n18 900 400 -400\n'),
    /Element 2, at x = .* is inverted/,
  ],
  ['tetrahedra', BOX.replace(/\n1 5 2 1 1 .*/, '\n1 4 2 1 1 1 2 5 13'), /Element 1 is a tetrahedron/],
  ['a missing node', BOX.replace('\n1 5 2 1 1 1 ', '\n1 5 2 1 1 99 '), /node 99, which is not listed/],
  ['a cut-off file', BOX.slice(0, -40), /ends|cut/],
])('a mesh with %s is refused', (_, text, message) => {
  const [problem] = problemsOf(() => modelOf({ 'box.msh': text }));
  expect([problem.file, problem.message]).toEqual(['box.msh', expect.stringMatching(message)]);
});

import { elementMap, MAP_LENGTH, mapCofactors, TRILINEAR_LENGTH } from '../../mesh/element-map.ts';
import { elementPoints } from '../../mesh/numbering.ts';
import type { Part } from '../assembly.ts';
import { nodeReference } from '../element-nodes.ts';
import type { WaveProblem } from '../executor.ts';
import { type Law, LAW_WIDTHS } from '../laws.ts';
import { mediaOf, type Medium, varies } from '../media.ts';
import { damperWeights } from '../sponge.ts';
import { coefficientUnit, type Units } from '../units.ts';
import { LANES } from './blocks.ts';
import type { Heap } from './heap.ts';
import * as at from './layout.ts';

const LAWS: Readonly<Record<Law, number>> = { acoustic: at.ACOUSTIC, elastic: at.ELASTIC, anisotropic: at.ANISOTROPIC };
const [BOX, AFFINE, GENERAL] = [0, 1, 2];
const GEOMETRY_WIDTH = 10;
/** The entries of a map that stretch ξ along x, η along y and ζ along z; and those that are linear at all. */
const [DIAGONAL, LINEAR] = [
  [3, 7, 14],
  [3, 4, 5, 6, 7, 8, 12, 13, 14],
];
const NEGLIGIBLE = 1e-10;

/** Lays out a part's elements in groups of four, one to each lane of a vector. */
export class GroupWriter {
  /** What the groups read in a step, and the arrays that they also write back. */
  bytesRead: number = 0;
  readonly written: Float32Array[] = [];
  /** The parts of those that are 0 at rest. */
  readonly memories: Float32Array[] = [];
  readonly #problem: WaveProblem;
  readonly #part: Part;
  readonly #heap: Heap;
  readonly #units: Units;
  readonly #field: number;
  readonly #media: readonly Medium[];
  readonly #shapes: Uint8Array;
  readonly #nodes: number;
  readonly #map: Float64Array = new Float64Array(MAP_LENGTH);
  /** Groups whose lanes are of the same media share their coefficients. */
  readonly #shared: Map<string, number> = new Map();
  readonly #numbers: Map<object, number> = new Map();

  /** `field` is the address of the part's points, after which comes a spare one for empty lanes. */
  constructor(problem: WaveProblem, part: Part, heap: Heap, units: Units, field: number) {
    this.#problem = problem;
    this.#part = part;
    this.#heap = heap;
    this.#units = units;
    this.#field = field;
    const media = mediaOf(problem.mesh, problem.basis);
    this.#media = Array.from(part.elements, (element) => media[element]);
    this.#shapes = Uint8Array.from(part.elements, (element) => this.#shapeOf(element));
    this.#nodes = problem.basis.size ** 3;
  }

  /** A group costs what its dearest lane does, so like goes with like. Only laws cannot be mixed. */
  groupsOf(elements: Uint32Array): number[][] {
    const cost = (index: number): number => {
      const medium = this.#media[index];
      const axes = (medium.dampers ?? []).reduce((bits, { axis }) => bits | (1 << axis), 0);
      return 64 * Math.sign(medium.defects.length) + 8 * axes + 2 * this.#shapes[index] + Number(varies(medium));
    };
    return [...Map.groupBy(elements, (index) => this.#media[index].law).values()].flatMap((alike) => {
      alike.sort((a, b) => cost(a) - cost(b));
      return Array.from({ length: Math.ceil(alike.length / LANES) }, (_, group) =>
        alike.slice(LANES * group, LANES * (group + 1)),
      );
    });
  }

  /** The fields of a group's record. */
  write(lanes: readonly number[]): Record<number, number> {
    const media = lanes.map((index) => this.#media[index]);
    const [{ law }] = media;
    const solids = media.some(({ defects }) => defects.length > 0)
      ? (this.#problem.mesh.attenuation?.times.length ?? 0)
      : 0;
    const stride = (width: number): number => (media.some(varies) ? width * at.VECTOR : 0);
    const shape = Math.max(...lanes.map((index) => this.#shapes[index]));
    return {
      [at.GROUP_LAW]: LAWS[law],
      [at.GROUP_POINTS]: this.#points(lanes),
      [at.GROUP_IS_BOX]: Number(shape === BOX),
      [at.GROUP_GEOMETRY]: this.#geometry(lanes, shape === GENERAL ? this.#nodes : 1),
      [at.GROUP_GEOMETRY_STRIDE]: shape === GENERAL ? GEOMETRY_WIDTH * at.VECTOR : 0,
      [at.GROUP_MODULI]: this.#coefficients(media, 'moduli', LAW_WIDTHS[law]),
      [at.GROUP_MODULI_STRIDE]: stride(LAW_WIDTHS[law]),
      [at.GROUP_DEFECTS]: solids && this.#coefficients(media, 'defects', 2 * solids),
      [at.GROUP_DEFECTS_STRIDE]: stride(2 * solids),
      [at.GROUP_RELAXED]: solids && this.#remembered(0, 6 * solids * this.#nodes).byteOffset,
      ...Object.fromEntries([0, 1, 2].map((axis) => [at.GROUP_DAMPERS + 4 * axis, this.#damper(media, axis)])),
    };
  }

  #vectors(count: number): Float32Array {
    this.bytesRead += count * at.VECTOR;
    return this.#heap.floats(LANES * count);
  }

  /** Some vectors of constants, and then some that steps change. */
  #remembered(constants: number, count: number): Float32Array {
    const values = this.#vectors(constants + count);
    this.written.push(values);
    this.memories.push(values.subarray(LANES * constants));
    return values;
  }

  #shapeOf(element: number): number {
    const map = elementMap(this.#problem.mesh, element, this.#map);
    const least = NEGLIGIBLE * Math.max(...LINEAR.map((entry) => Math.abs(map[entry])));
    const hasOnly = (entries: readonly number[]): boolean =>
      map
        .subarray(0, TRILINEAR_LENGTH)
        .every((value, entry) => entry < 3 || Math.abs(value) <= least || entries.includes(entry));
    return map[TRILINEAR_LENGTH] || !hasOnly(LINEAR) ? GENERAL : hasOnly(DIAGONAL) ? BOX : AFFINE;
  }

  #points(lanes: readonly number[]): number {
    const { numbering } = this.#part;
    const { buffer, byteOffset, length } = this.#vectors(this.#nodes);
    const addresses = new Uint32Array(buffer, byteOffset, length).fill(this.#field + at.POINT * numbering.pointCount);
    lanes.forEach((index, lane) =>
      elementPoints(numbering, index).forEach(
        (point, node) => (addresses[LANES * node + lane] = this.#field + at.POINT * point),
      ),
    );
    return byteOffset;
  }

  #geometry(lanes: readonly number[], nodes: number): number {
    const [values, cofactors, { length }] = [this.#vectors(GEOMETRY_WIDTH * nodes), new Float64Array(9), this.#units];
    lanes.forEach((index, lane) => {
      const map = elementMap(this.#problem.mesh, this.#part.elements[index], this.#map);
      for (let node = 0, to = lane; node < nodes; node++, to += LANES * GEOMETRY_WIDTH) {
        const [xi, eta, zeta] = nodeReference(this.#problem.basis, node);
        const jacobian = mapCofactors(map, xi, eta, zeta, cofactors);
        for (let entry = 0; entry < 9; entry++) values[to + LANES * entry] = (cofactors[entry] * length) / jacobian;
        values[to + LANES * 9] = jacobian / length ** 3;
      }
    });
    return values.byteOffset;
  }

  #coefficients(media: readonly Medium[], kind: 'moduli' | 'defects', width: number): number {
    for (const medium of media) this.#numbers.set(medium[kind], this.#numbers.get(medium[kind]) ?? this.#numbers.size);
    const key = media.map((medium) => this.#numbers.get(medium[kind])).join();
    const known = this.#shared.get(key);
    if (known) return known;
    const [count, unit] = [
      width * (media.some(varies) ? this.#nodes : 1),
      coefficientUnit(this.#units, this.#part.fluid),
    ];
    const values = this.#vectors(count);
    media.forEach(({ [kind]: given }, lane) => {
      for (let entry = 0; given.length > 0 && entry < count; entry++)
        values[LANES * entry + lane] = given[entry % given.length] / unit;
    });
    this.#shared.set(key, values.byteOffset);
    return values.byteOffset;
  }

  #damper(media: readonly Medium[], axis: number): number {
    const dampers = media.map((medium) => medium.dampers?.find((damper) => damper.axis === axis));
    if (!dampers.some(Boolean)) return 0;
    const values = this.#remembered(at.DAMPER_MEMORY / at.VECTOR, 3 * this.#nodes);
    dampers.forEach((damper, lane) => {
      if (!damper) return;
      const { drive, decay } = damperWeights(damper, this.#problem.dt);
      [...damper.gains.map((gain) => drive * gain), decay].forEach(
        (value, entry) => (values[LANES * entry + lane] = value),
      );
    });
    return values.byteOffset;
  }
}

import { BULGE, elementMap, MAP_LENGTH, mapCofactors, TRILINEAR_LENGTH } from '../../mesh/element-map.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import type { WaveProblem } from '../executor.ts';
import { addIsotropic, LAW_WIDTHS } from '../laws.ts';
import { mediaOf, type Medium, varies } from '../media.ts';
import { hasHalfOperands, type PrecisionPolicy } from '../precision.ts';
import { nearestPowerOfTwo } from '../scales.ts';
import { damperWeights, largestGain } from '../sponge.ts';
import type { BufferPool } from './buffers.ts';
import type { Geometry } from './geometries.ts';
import { dataLayout, elementBytes, pairsOf, type PatchKind } from './patch-kind.ts';
import { coefficientUnit, type Units } from '../units.ts';

/** That of the element last encoded, in device units. */
const map = new Float64Array(MAP_LENGTH);

/** An element's geometry as its shader reads it, in device units. */
export function encodeGeometry(mesh: Mesh, element: number, geometry: Geometry, units: Units): number[] {
  elementMap(mesh, element, map);
  const { length } = units;
  for (let at = 0; at < TRILINEAR_LENGTH; at++) map[at] /= length;
  if (mesh.curves) for (let at = BULGE; at < MAP_LENGTH; at++) map[at] /= length;
  return geometry.encode(map);
}

/** Writes a node's coefficients as a kernel of this kind reads them, which may provide for more than the medium has. */
function encodeNode(medium: Medium, node: number, kind: PatchKind, units: Units, pairs: Float32Array): void {
  const { law, moduli, defects } = medium;
  const from = varies(medium) ? node : 0;
  const [width, losses] = [LAW_WIDTHS[law], defects.length && 2 * kind.solids];
  const unit = coefficientUnit(units, law === 'acoustic');
  pairs.fill(0);
  if (law !== kind.law) addIsotropic(pairs, 0, moduli[2 * from] / unit, moduli[2 * from + 1] / unit);
  else for (let at = 0; at < width; at++) pairs[at] = moduli[width * from + at] / unit;
  for (let at = 0; at < losses; at++) pairs[pairs.length - losses + at] = defects[losses * from + at] / unit;
}

/** A medium's coefficients at each node, laid out [pair][node]. */
function encodeNodal(medium: Medium, nodeCount: number, kind: PatchKind, units: Units, entry: Float32Array): void {
  const pairs = new Float32Array(2 * pairsOf(kind));
  for (let node = 0; node < nodeCount; node++) {
    encodeNode(medium, node, kind, units, pairs);
    for (let at = 0; at < pairs.length; at += 2) {
      entry[at * nodeCount + 2 * node] = pairs[at];
      entry[at * nodeCount + 2 * node + 1] = pairs[at + 1];
    }
  }
}

/** Writes those as the fractions of nodal-packed.wgsl, and returns each pair's least values and ranges. */
function packNodal(entry: Float32Array, nodeCount: number, fractions: Uint16Array): Float32Array {
  const ranges = new Float32Array((2 * entry.length) / nodeCount);
  for (let coefficient = 0; coefficient < entry.length / nodeCount; coefficient++) {
    const [pair, which] = [coefficient >> 1, coefficient & 1];
    const [first, end] = [2 * pair * nodeCount + which, 2 * (pair + 1) * nodeCount];
    let [least, most] = [Infinity, -Infinity];
    for (let at = first; at < end; at += 2) [least, most] = [Math.min(least, entry[at]), Math.max(most, entry[at])];
    for (let at = first; at < end; at += 2)
      fractions[at] = Math.round((0xffff * (entry[at] - least)) / (most - least || 1));
    ranges[4 * pair + which] = least;
    ranges[4 * pair + 2 + which] = most - least;
  }
  return ranges;
}

/** `nodal_coefficients` for some elements' media, and what each medium has in its element's record. */
function tabulateNodal(
  media: readonly Medium[],
  nodeCount: number,
  kind: PatchKind,
  { units, policy }: Encoding,
): { table: ArrayBufferView; records: Map<Medium['moduli'], number[]> } {
  const distinct = [...new Map(media.map((medium) => [medium.moduli, medium])).values()];
  const entry = new Float32Array(2 * pairsOf(kind) * nodeCount);
  const table = new (policy.packedState ? Uint16Array : Float32Array)(distinct.length * entry.length);
  const records = distinct.map((medium, number): [Medium['moduli'], number[]] => {
    encodeNodal(medium, nodeCount, kind, units, entry);
    if (table instanceof Uint16Array)
      return [medium.moduli, [number, 0, 0, 0, ...packNodal(entry, nodeCount, table.subarray(number * entry.length))]];
    table.set(entry, number * entry.length);
    return [medium.moduli, [number]];
  });
  return { table, records: new Map(records) };
}

const cofactors = new Float64Array(9);

/** The power of two by which scaled.wgsl wants an element's coefficients divided: about its stiffest flux for a slope of 1. */
function fluxScale(medium: Medium, units: Units): number {
  let [largest, shape] = [0, 0];
  for (const modulus of medium.moduli) largest = Math.max(largest, modulus);
  for (let corner = 0; corner < 8; corner++) {
    const jacobian = mapCofactors(map, corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1, cofactors);
    for (let at = 0; at < 9; at++) {
      const damper = medium.dampers?.find(({ axis }) => axis === at % 3);
      shape = Math.max(shape, ((1 + (damper ? largestGain(damper) : 0)) * cofactors[at] ** 2) / jacobian);
    }
  }
  return nearestPowerOfTwo((shape * largest) / coefficientUnit(units, medium.law === 'acoustic'));
}

/** For a few numbers, `set` takes several times as long. */
function put(data: Float32Array, values: ArrayLike<number>, first: number): void {
  for (let at = 0; at < values.length; at++) data[first + at] = values[at];
}

interface Encoding {
  readonly units: Units;
  readonly policy: PrecisionPolicy;
}

/** What element.wgsl and a kind's other files read for some elements, in the order of their seats in the patches. */
export function uploadElements(
  pool: BufferPool,
  { mesh, basis, dt }: WaveProblem,
  seats: readonly number[],
  kind: PatchKind,
  encoding: Encoding,
): Record<string, GPUBuffer> {
  const { units, policy } = encoding;
  const all = mediaOf(mesh, basis);
  const media = seats.map((element) => all[element]);
  const layout = dataLayout(kind, policy);
  const { table, records } = tabulateNodal(kind.nodal ? media : [], basis.size ** 3, kind, encoding);
  const pairs = new Float32Array(2 * pairsOf(kind));
  const data = new Float32Array(4 * seats.length * layout.words);
  media.forEach((medium, seat) => {
    const first = 4 * seat * layout.words;
    const mediumAt = first + 4 * layout.medium;
    const spongeAt = first + 4 * layout.sponge;
    put(data, encodeGeometry(mesh, seats[seat], kind.geometry, units), first);
    if (!kind.nodal && medium.moduli !== media[seat - 1]?.moduli) encodeNode(medium, 0, kind, units, pairs);
    put(data, records.get(medium.moduli) ?? pairs, mediumAt);
    for (const damper of medium.dampers ?? []) {
      const { drive, decay } = damperWeights(damper, dt);
      const number = kind.damped.indexOf(damper.axis);
      data[spongeAt + number] = decay;
      damper.gains.forEach((gain, term) => (data[spongeAt + 4 * (1 + number) + term] = drive * gain));
    }
    if (!hasHalfOperands(policy)) return;
    const scale = (data[first + 4 * layout.scale] = fluxScale(medium, units));
    for (let at = mediumAt + 4 * Number(kind.nodal); at < spongeAt; at++) data[at] /= scale;
  });
  return {
    element_data: pool.upload(data),
    nodal_coefficients: pool.upload(table),
    column_states: pool.kept(pool.zeros(seats.length * elementBytes(kind, basis.size, policy).state)),
  };
}

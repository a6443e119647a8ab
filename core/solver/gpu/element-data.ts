import { elementMap, MAP_LENGTH, TRILINEAR_LENGTH } from '../../mesh/element-map.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import type { WaveProblem } from '../executor.ts';
import { addIsotropic, LAW_WIDTHS } from '../laws.ts';
import { mediaOf, type Medium, varies } from '../media.ts';
import { damperWeights } from '../sponge.ts';
import type { BufferPool } from './buffers.ts';
import type { Geometry } from './geometries.ts';
import { damperBytes, memoryBytes, pairsOf, type PatchKind } from './patch-kind.ts';
import { coefficientUnit, type Units } from '../units.ts';

const map = new Float64Array(MAP_LENGTH);

/** An element's geometry as its shader reads it, in device units. */
export function encodeGeometry(mesh: Mesh, element: number, geometry: Geometry, units: Units): number[] {
  elementMap(mesh, element, map);
  for (let at = 0; at < (mesh.curves ? MAP_LENGTH : TRILINEAR_LENGTH); at++) {
    if (at !== TRILINEAR_LENGTH) map[at] /= units.length;
  }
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

/** `nodal_coefficients` of nodal.wgsl. */
function encodeNodal(media: readonly Medium[], nodeCount: number, kind: PatchKind, units: Units): Float32Array {
  const pairs = new Float32Array(2 * pairsOf(kind));
  const table = new Float32Array(media.length * nodeCount * pairs.length);
  media.forEach((medium, entry) => {
    for (let node = 0; node < nodeCount; node++) {
      encodeNode(medium, node, kind, units, pairs);
      for (let at = 0; at < pairs.length; at += 2) {
        table[(entry * pairs.length + at) * nodeCount + 2 * node] = pairs[at];
        table[(entry * pairs.length + at) * nodeCount + 2 * node + 1] = pairs[at + 1];
      }
    }
  });
  return table;
}

/** What element.wgsl and a kind's other files read for some elements, in the order of their seats in the patches. */
export function uploadElements(
  pool: BufferPool,
  { mesh, basis, dt }: WaveProblem,
  seats: readonly number[],
  kind: PatchKind,
  units: Units,
): Record<string, GPUBuffer> {
  const { geometry, nodal } = kind;
  const media = mediaOf(mesh, basis);
  const pairs = new Float32Array(2 * pairsOf(kind));
  const spongeAt = 4 * (geometry.words + (nodal ? 1 : Math.ceil(pairs.length / 4)));
  const stride = spongeAt + (kind.damped.length && 4 * (1 + kind.damped.length));
  const data = new Float32Array(seats.length * stride);
  const entries = new Map<Medium['moduli'], number>();
  const distinct: Medium[] = [];
  seats.forEach((element, seat) => {
    const medium = media[element];
    if (!nodal) encodeNode(medium, 0, kind, units, pairs);
    else if (!entries.has(medium.moduli)) entries.set(medium.moduli, distinct.push(medium) - 1);
    data.set(encodeGeometry(mesh, element, geometry, units), seat * stride);
    data.set(nodal ? [entries.get(medium.moduli) as number] : pairs, seat * stride + 4 * geometry.words);
    for (const damper of medium.dampers ?? []) {
      const { drive, decay } = damperWeights(damper, dt);
      const [first, number] = [seat * stride + spongeAt, kind.damped.indexOf(damper.axis)];
      data[first + number] = decay;
      damper.gains.forEach((gain, term) => (data[first + 4 * (1 + number) + term] = drive * gain));
    }
  });
  const nodeCount = basis.size ** 3;
  return {
    element_data: pool.upload(data),
    nodal_coefficients: pool.upload(encodeNodal(distinct, nodeCount, kind, units)),
    memory_variables: pool.kept(pool.zeros(seats.length * memoryBytes(kind, nodeCount))),
    damper_memory: pool.kept(pool.zeros(seats.length * damperBytes(kind, nodeCount))),
  };
}

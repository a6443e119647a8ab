import * as at from '../core/solver/simd/layout';
import { toPhysical, toReference } from './geometry';
import { differentiate, diverge } from './lines';
import { damp, relax } from './losses';
import { applyLaw } from './media';
import { gather, scatter } from './points';
import { add, dot, get, mul, nodeBytes, put, sub, word } from './vectors';

function gradient(group: usize, nodes: usize, components: usize): void {
  differentiate(nodes, components);
  toPhysical(group, nodes, components);
}

/** Takes dt² K u / m of four elements off their points' w. A fluid's other two components stay zero throughout. */
export function addForces(group: usize, nodes: usize): void {
  const components: usize = word(group + at.GROUP_LAW) === at.ACOUSTIC ? 1 : 3;
  const extras = nodes + nodeBytes();
  gather(word(group + at.GROUP_POINTS), nodes);
  gradient(group, nodes, components);
  let hasExtras = word(group + at.GROUP_DEFECTS) !== 0;
  if (hasExtras) relax(group, nodes, extras);
  for (let axis: usize = 0; axis < 3; axis++) {
    if (!word(group + at.GROUP_DAMPERS + 4 * axis)) continue;
    if (!hasExtras) memory.fill(extras, 0, (nodeBytes() / at.NODE) * at.EXTRA);
    hasExtras = true;
    damp(group, axis, nodes, extras);
  }
  applyLaw(group, nodes);
  toReference(group, nodes, components, hasExtras ? extras : 0);
  diverge(nodes, components);
  scatter(nodes, word(group + at.GROUP_POINTS));
}

/** Leaves a frame's channels in the first five vectors of each node: the motion, its divergence and the size of its curl. */
export function frameChannels(group: usize, nodes: usize): void {
  const end = nodes + nodeBytes();
  gather(word(group + at.GROUP_POINTS), nodes);
  if (word(group + at.GROUP_LAW) === at.ACOUSTIC) {
    gradient(group, nodes, 1);
    const lightness = get(word(group + at.GROUP_MODULI), 0);
    for (let node = nodes; node < end; node += at.NODE) {
      for (let axis: usize = 0; axis < 3; axis++)
        put(node, axis, mul(lightness, get(node + at.NODE_GRADIENT, 3 * axis)));
    }
  }
  gradient(group, nodes, 3);
  for (let g = nodes + at.NODE_GRADIENT; g < end; g += at.NODE) {
    const x = sub(get(g, 5), get(g, 7));
    const y = sub(get(g, 6), get(g, 2));
    const z = sub(get(g, 1), get(g, 3));
    put(g, 0, add(add(get(g, 0), get(g, 4)), get(g, 8)));
    put(g, 1, f32x4.sqrt(dot(x, x, y, y, z, z)));
  }
}

// What remembers earlier steps. Each works from the gradient, and leaves its share of the flux among the extras.
import * as at from '../core/solver/simd/layout';
import { constant, putStress } from './media';
import { add, dot, get, minus, mul, nodeBytes, plus, put, sub, word } from './vectors';

/** One component of a solid's relaxed strain, whose memory moves on by a step. */
// @inline
function relaxed(memory: usize, component: usize, weights: usize, strain: v128): v128 {
  const now = plus(get(memory, component), get(weights, 0), strain);
  put(memory, component, plus(mul(get(weights, 1), now), get(weights, 2), strain));
  return now;
}

/** Sets the extras to minus the stress that the standard linear solids have let go. */
export function relax(group: usize, nodes: usize, extra: usize): void {
  const first = word(at.RELAXATION);
  const last = first + word(at.SOLIDS) * 3 * at.VECTOR;
  const stride = word(group + at.GROUP_DEFECTS_STRIDE);
  let ofNode = word(group + at.GROUP_DEFECTS);
  let memory = word(group + at.GROUP_RELAXED);
  for (
    let g = nodes + at.NODE_GRADIENT, end = nodes + nodeBytes();
    g < end;
    g += at.NODE, extra += at.EXTRA, ofNode += stride
  ) {
    let xx = f32x4.splat(0);
    let yy = xx;
    let zz = xx;
    let yz = xx;
    let xz = xx;
    let xy = xx;
    let pressure = xx;
    for (let weights = first, defects = ofNode; weights < last; weights += 3 * at.VECTOR, defects += 2 * at.VECTOR) {
      const mu = get(defects, 1);
      const x = relaxed(memory, 0, weights, get(g, 0));
      const y = relaxed(memory, 1, weights, get(g, 4));
      const z = relaxed(memory, 2, weights, get(g, 8));
      pressure = minus(pressure, get(defects, 0), add(add(x, y), z));
      xx = minus(xx, mu, x);
      yy = minus(yy, mu, y);
      zz = minus(zz, mu, z);
      yz = minus(yz, mu, relaxed(memory, 3, weights, add(get(g, 5), get(g, 7))));
      xz = minus(xz, mu, relaxed(memory, 4, weights, add(get(g, 2), get(g, 6))));
      xy = minus(xy, mu, relaxed(memory, 5, weights, add(get(g, 1), get(g, 3))));
      memory += 6 * at.VECTOR;
    }
    putStress(extra, add(pressure, add(xx, xx)), add(pressure, add(yy, yy)), add(pressure, add(zz, zz)), yz, xz, xy);
  }
}

/** One component of the gradient that a damper's spring bears, whose memory moves on by a step. */
// @inline
function borne(memory: usize, component: usize, decay: v128, driven: v128): v128 {
  const now = add(get(memory, component), driven);
  put(memory, component, sub(mul(decay, now), driven));
  return now;
}

// @inline
function addTo(to: usize, index: usize, value: v128): void {
  put(to, index, add(get(to, index), value));
}

/** The place of the pair of axes a, b among xx, yy, zz, yz, xz, xy. */
// @inline
function voigt(a: usize, b: usize): usize {
  return a === b ? a : 6 - a - b;
}

/** Adds to the extras the traction, on planes across its own axis, of one of the sponge's dampers. */
export function damp(group: usize, axis: usize, nodes: usize, extras: usize): void {
  const damper = word(group + at.GROUP_DAMPERS + 4 * axis);
  const law = word(group + at.GROUP_LAW);
  const stride = word(group + at.GROUP_MODULI_STRIDE);
  const decay = v128.load(damper, at.DAMPER_DECAY);
  let moduli = word(group + at.GROUP_MODULI);
  let memory = damper + at.DAMPER_MEMORY;
  let place = word(at.NODES);
  let extra = extras + 3 * axis * at.VECTOR;
  for (let g = nodes + at.NODE_GRADIENT + 3 * axis * at.VECTOR, end = nodes + nodeBytes(); g < end; g += at.NODE) {
    const slope = dot(
      get(damper, 1),
      v128.load32_splat(place),
      get(damper, 2),
      v128.load32_splat(place, 4),
      get(damper, 3),
      v128.load32_splat(place, 8),
    );
    const gain = f32x4.pmax(add(get(damper, 0), slope), f32x4.splat(0));
    const x = borne(memory, 0, decay, mul(gain, get(g, 0)));
    if (law === at.ACOUSTIC) addTo(extra, 0, mul(get(moduli, 0), x));
    else {
      const y = borne(memory, 1, decay, mul(gain, get(g, 1)));
      const z = borne(memory, 2, decay, mul(gain, get(g, 2)));
      if (law === at.ELASTIC) {
        addTo(extra, 0, mul(get(moduli, 1), x));
        addTo(extra, 1, mul(get(moduli, 1), y));
        addTo(extra, 2, mul(get(moduli, 1), z));
        addTo(extra, axis, mul(add(get(moduli, 0), get(moduli, 1)), axis === 0 ? x : axis === 1 ? y : z));
      } else {
        for (let c: usize = 0; c < 3; c++) {
          const row = voigt(axis, c);
          addTo(
            extra,
            c,
            dot(
              constant(moduli, row, voigt(axis, 0)),
              x,
              constant(moduli, row, voigt(axis, 1)),
              y,
              constant(moduli, row, voigt(axis, 2)),
              z,
            ),
          );
        }
      }
    }
    moduli += stride;
    memory += 3 * at.VECTOR;
    place += at.VECTOR;
    extra += at.EXTRA;
  }
}

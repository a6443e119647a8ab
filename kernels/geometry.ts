// Between the reference axes and x, y and z. Boxes have a copy of their own, which needs a third of the products.
import * as at from '../core/solver/simd/layout';
import { add, dot, get, mul, nodeBytes, put, word } from './vectors';

/** One component's gradient, by the inverse Jacobian m. */
// @inline
function turnGradient(isBox: bool, g: usize, m: usize): void {
  const xi = get(g, 0);
  const eta = get(g, 3);
  const zeta = get(g, 6);
  put(g, 0, isBox ? mul(xi, get(m, 0)) : dot(xi, get(m, 0), eta, get(m, 3), zeta, get(m, 6)));
  put(g, 3, isBox ? mul(eta, get(m, 4)) : dot(xi, get(m, 1), eta, get(m, 4), zeta, get(m, 7)));
  put(g, 6, isBox ? mul(zeta, get(m, 8)) : dot(xi, get(m, 2), eta, get(m, 5), zeta, get(m, 8)));
}

// @inline
function turnGradients(isBox: bool, group: usize, nodes: usize, components: usize): void {
  const stride = word(group + at.GROUP_GEOMETRY_STRIDE);
  let m = word(group + at.GROUP_GEOMETRY);
  for (let g = nodes + at.NODE_GRADIENT, end = nodes + nodeBytes(); g < end; g += at.NODE, m += stride) {
    turnGradient(isBox, g, m);
    if (components === 1) continue;
    turnGradient(isBox, g + at.VECTOR, m);
    turnGradient(isBox, g + 2 * at.VECTOR, m);
  }
}

/** Turns the gradient along the reference axes into that along x, y and z. */
export function toPhysical(group: usize, nodes: usize, components: usize): void {
  if (word(group + at.GROUP_IS_BOX)) turnGradients(true, group, nodes, components);
  else turnGradients(false, group, nodes, components);
}

// @inline
function turnFlux(isBox: bool, hasExtras: bool, f: usize, extra: usize, m: usize, volume: v128): void {
  const x = mul(volume, hasExtras ? add(get(f, 0), get(extra, 0)) : get(f, 0));
  const y = mul(volume, hasExtras ? add(get(f, 3), get(extra, 3)) : get(f, 3));
  const z = mul(volume, hasExtras ? add(get(f, 6), get(extra, 6)) : get(f, 6));
  put(f, 0, isBox ? mul(x, get(m, 0)) : dot(x, get(m, 0), y, get(m, 1), z, get(m, 2)));
  put(f, 3, isBox ? mul(y, get(m, 4)) : dot(x, get(m, 3), y, get(m, 4), z, get(m, 5)));
  put(f, 6, isBox ? mul(z, get(m, 8)) : dot(x, get(m, 6), y, get(m, 7), z, get(m, 8)));
}

// @inline
function turnFluxes(isBox: bool, hasExtras: bool, group: usize, nodes: usize, components: usize, extra: usize): void {
  const stride = word(group + at.GROUP_GEOMETRY_STRIDE);
  let m = word(group + at.GROUP_GEOMETRY);
  let place = word(at.NODES);
  for (
    let f = nodes + at.NODE_GRADIENT, end = nodes + nodeBytes();
    f < end;
    f += at.NODE, m += stride, place += at.VECTOR, extra += at.EXTRA
  ) {
    const volume = mul(v128.load32_splat(place, 12), get(m, 9));
    turnFlux(isBox, hasExtras, f, extra, m, volume);
    if (components === 1) continue;
    turnFlux(isBox, hasExtras, f + at.VECTOR, extra + at.VECTOR, m, volume);
    turnFlux(isBox, hasExtras, f + 2 * at.VECTOR, extra + 2 * at.VECTOR, m, volume);
  }
}

/** Turns the flux through x, y and z, with any extra flux, into the weighted flux through the reference axes. */
export function toReference(group: usize, nodes: usize, components: usize, extras: usize): void {
  const isBox = word(group + at.GROUP_IS_BOX) !== 0;
  if (isBox && extras) turnFluxes(true, true, group, nodes, components, extras);
  else if (isBox) turnFluxes(true, false, group, nodes, components, 0);
  else if (extras) turnFluxes(false, true, group, nodes, components, extras);
  else turnFluxes(false, false, group, nodes, components, 0);
}

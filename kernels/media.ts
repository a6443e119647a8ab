// The pointwise physics: each law turns the gradient at a node into its flux, in place.
import * as at from '../core/solver/simd/layout';
import { add, dot, get, mul, nodeBytes, plus, put, word } from './vectors';

// @inline
export function putStress(to: usize, xx: v128, yy: v128, zz: v128, yz: v128, xz: v128, xy: v128): void {
  put(to, 0, xx);
  put(to, 1, xy);
  put(to, 2, xz);
  put(to, 3, xy);
  put(to, 4, yy);
  put(to, 5, yz);
  put(to, 6, xz);
  put(to, 7, yz);
  put(to, 8, zz);
}

/** σ = λ tr(ε) I + 2μ ε */
// @inline
function elastic(g: usize, moduli: usize): void {
  const mu = get(moduli, 1);
  const twice = add(mu, mu);
  const pressure = mul(get(moduli, 0), add(add(get(g, 0), get(g, 4)), get(g, 8)));
  putStress(
    g,
    plus(pressure, twice, get(g, 0)),
    plus(pressure, twice, get(g, 4)),
    plus(pressure, twice, get(g, 8)),
    mul(mu, add(get(g, 5), get(g, 7))),
    mul(mu, add(get(g, 2), get(g, 6))),
    mul(mu, add(get(g, 1), get(g, 3))),
  );
}

/** One of 21 constants, which are the upper triangle by rows. */
// @inline
export function constant(moduli: usize, row: usize, column: usize): v128 {
  const upper = min(row, column);
  return get(moduli, ((upper * (11 - upper)) >> 1) + max(row, column));
}

// @inline
function stressOf(g: usize, moduli: usize, row: usize): v128 {
  const normal = dot(
    constant(moduli, row, 0),
    get(g, 0),
    constant(moduli, row, 1),
    get(g, 4),
    constant(moduli, row, 2),
    get(g, 8),
  );
  const yz = plus(normal, constant(moduli, row, 3), add(get(g, 5), get(g, 7)));
  const xz = plus(yz, constant(moduli, row, 4), add(get(g, 2), get(g, 6)));
  return plus(xz, constant(moduli, row, 5), add(get(g, 1), get(g, 3)));
}

/** σ = C ε */
// @inline
function anisotropic(g: usize, c: usize): void {
  putStress(
    g,
    stressOf(g, c, 0),
    stressOf(g, c, 1),
    stressOf(g, c, 2),
    stressOf(g, c, 3),
    stressOf(g, c, 4),
    stressOf(g, c, 5),
  );
}

/** ∇χ / ρ, in the first component. */
// @inline
function acoustic(g: usize, moduli: usize): void {
  put(g, 0, mul(get(moduli, 0), get(g, 0)));
  put(g, 3, mul(get(moduli, 0), get(g, 3)));
  put(g, 6, mul(get(moduli, 0), get(g, 6)));
}

export function applyLaw(group: usize, nodes: usize): void {
  const law = word(group + at.GROUP_LAW);
  const stride = word(group + at.GROUP_MODULI_STRIDE);
  let moduli = word(group + at.GROUP_MODULI);
  for (let g = nodes + at.NODE_GRADIENT, end = nodes + nodeBytes(); g < end; g += at.NODE, moduli += stride) {
    if (law === at.ELASTIC) elastic(g, moduli);
    else if (law === at.ACOUSTIC) acoustic(g, moduli);
    else anisotropic(g, moduli);
  }
}

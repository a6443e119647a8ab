import { conjugateGradients } from './conjugate-gradients.ts';
import { constants, type LinearSystem, MINUS, NOTHING, type Operator, PLUS, type Spectrum, vectorOf } from './space.ts';

/** The ends of a preconditioned operator's spectrum, from within, as conjugate gradients find them on the way to `b`. */
export async function estimateSpectrum<Vector>(
  system: LinearSystem<Vector>,
  b: Float64Array,
  tolerance: number,
  mostIterations: number,
): Promise<Spectrum> {
  const { space } = system;
  const [x, wanted] = [space.vector(), vectorOf(space, b)];
  space.norm(wanted, 1);
  const length = (await space.readScalars())[1];
  const { spectrum = [1, 1] } = await conjugateGradients(system)(x, wanted, {
    tolerance: tolerance * length,
    mostIterations,
  });
  return spectrum;
}

/**
 * So many steps of Chebyshev's iteration from zero, which inverts the operator best over a range of its preconditioned
 * spectrum. It is linear and symmetric, and definite if the range reaches the top, so it may precondition CG.
 */
export function chebyshev<Vector>(
  { space, apply, precondition }: LinearSystem<Vector>,
  [low, high]: Spectrum,
  steps: number,
): Operator<Vector> {
  const [middle, half] = [(high + low) / 2, (high - low) / 2];
  const weights = [1 / middle];
  for (let step = 1, ratio = half / middle; step < steps; step++) {
    const next = 1 / ((2 * middle) / half - ratio);
    weights.push(next * ratio, (2 * next) / half);
    ratio = next;
  }
  const [first, ...later] = constants(space, weights);
  const [residual, move, scaled] = [space.vector(), space.vector(), space.vector()];
  return (x, b) => {
    precondition(scaled, b);
    space.update(move, NOTHING, first, scaled);
    space.update(x, NOTHING, PLUS, move);
    for (let at = 0; at < later.length; at += 2) {
      apply(residual, x);
      space.update(residual, MINUS, PLUS, b);
      precondition(scaled, residual);
      space.update(move, later[at], later[at + 1], scaled);
      space.update(x, PLUS, PLUS, move);
    }
  };
}

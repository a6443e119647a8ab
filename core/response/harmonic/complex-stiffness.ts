import { type ElementForm, pointsOf, type Term } from '../../krylov/element-form.ts';
import type { Basis } from '../../mesh/basis.ts';
import { type Complex, over } from '../../model/complex.ts';
import { nodeReference } from '../../solver/element-nodes.ts';
import { addIsotropic, LAW_WIDTHS } from '../../solver/laws.ts';
import { mediaOf, type Medium, varies } from '../../solver/media.ts';
import type { ElementDamper } from '../../solver/sponge.ts';

/** The stiffness that a steady motion meets, with the losses of the ground and of the sponge. */
export interface ComplexStiffness {
  readonly real: ElementForm;
  readonly imaginary: ElementForm;
  /** At each point, about the imaginary part over the real one. */
  readonly loss: Float32Array;
}

/** A medium's own moduli, and its loss in shear at each node. */
interface Relaxed {
  readonly real: Term['moduli'];
  /** λ and μ. */
  readonly imaginary?: Float64Array;
  readonly loss?: Float64Array;
}

/** Each standard linear solid takes defect / (1 + iωτ) from the unrelaxed moduli. */
function relaxedAt({ law, inertia, moduli, defects }: Medium, shares: readonly Complex[]): Relaxed {
  if (defects.length === 0) return { real: moduli };
  const [real, imaginary] = [Float64Array.from(moduli), new Float64Array(2 * inertia.length)];
  const loss = new Float64Array(inertia.length).map((_, node) => {
    const lost = [0, 0];
    shares.forEach((share, solid) => {
      for (let at = 0; at < 2; at++) {
        const defect = defects[2 * (shares.length * node + solid) + at];
        lost[at] += share[0] * defect;
        imaginary[2 * node + at] -= share[1] * defect;
      }
    });
    if (law === 'anisotropic') addIsotropic(real, LAW_WIDTHS[law] * node, -lost[0], -lost[1]);
    else for (let at = 0; at < 2; at++) real[2 * node + at] -= lost[at];
    return imaginary[2 * node + 1] / real[LAW_WIDTHS[law] * (node + 1) - 1];
  });
  return { real, imaginary, loss };
}

/** A damper's gain at each node, and the medium's moduli times that. */
interface Damped {
  readonly gain: Float64Array;
  readonly moduli: Float64Array;
}

function dampedModuli(medium: Medium, { gains }: ElementDamper, basis: Basis): Damped {
  const gain = new Float64Array(basis.size ** 3).map((_, node) =>
    Math.max(
      nodeReference(basis, node).reduce((sum, at, axis) => sum + at * gains[axis + 1], gains[0]),
      0,
    ),
  );
  const width = LAW_WIDTHS[medium.law];
  const moduli = new Float64Array(width * gain.length).map(
    (_, at) => gain[Math.floor(at / width)] * medium.moduli[varies(medium) ? at : at % width],
  );
  return { gain, moduli };
}

/** `weightOf` gives the factor on the equations of a solid's points, or of a fluid's. */
export function complexStiffness(
  form: Omit<ElementForm, 'terms'>,
  omega: number,
  weightOf: (isFluid: boolean) => number,
): ComplexStiffness {
  const { mesh, basis } = form;
  const shares = (mesh.attenuation?.times ?? []).map((time) => over([1, 0], [1, omega * time]));
  const [real, imaginary]: Term[][] = [[], []];
  const loss = new Float32Array(form.pointCount);
  const nodeLoss = new Float64Array(basis.size ** 3);
  // Elements of one medium share their coefficients, on the device too.
  const known = new Map<Medium['moduli'], Relaxed & { damped: Map<string, Damped> }>();

  mediaOf(mesh, basis).forEach((medium, element) => {
    const { law } = medium;
    const factor = weightOf(law === 'acoustic');
    const own = known.get(medium.moduli) ?? { ...relaxedAt(medium, shares), damped: new Map<string, Damped>() };
    known.set(medium.moduli, own);
    real.push({ element, law, moduli: own.real, factor });
    if (own.imaginary) imaginary.push({ element, law: 'elastic', moduli: own.imaginary, factor });
    nodeLoss.forEach((_, node) => (nodeLoss[node] = own.loss?.[varies(medium) ? node : 0] ?? 0));

    for (const damper of medium.dampers ?? []) {
      const key = damper.gains.join();
      const { gain, moduli } = own.damped.get(key) ?? dampedModuli(medium, damper, basis);
      own.damped.set(key, { gain, moduli });
      const [stored, lost] = over([0, omega * damper.time], [1, omega * damper.time]);
      real.push({ element, law, moduli, factor: factor * stored, axis: damper.axis });
      imaginary.push({ element, law, moduli, factor: factor * lost, axis: damper.axis });
      gain.forEach((size, node) => (nodeLoss[node] = Math.max(nodeLoss[node], (size * lost) / (1 + size * stored))));
    }
    pointsOf(form, element).forEach((point, node) => (loss[point] = Math.max(loss[point], nodeLoss[node])));
  });
  return { real: { ...form, terms: real }, imaginary: { ...form, terms: imaginary }, loss };
}

import { addAtPoints, type ElementForm } from '../krylov/element-form.ts';
import type { Drive } from '../solver/drives.ts';
import { addNodalForces, tabulateLoads } from '../solver/loads.ts';

/** The force of some drives on each point of a form. `amplitudeOf` gives the factor on a drive within an element. */
export function loadVector(
  form: Omit<ElementForm, 'terms'>,
  drives: readonly Drive[],
  amplitudeOf: (drive: number, element: number) => number,
): Float64Array {
  const { mesh, basis } = form;
  const loads = drives.flatMap((drive, history) => drive.loads.map((load) => ({ ...load, history })));
  const { elements, starts, histories, records } = tabulateLoads(mesh, basis, loads);
  const vector = new Float64Array(3 * form.pointCount);
  const forces = new Float64Array(3 * basis.size ** 3);
  elements.forEach((element, at) => {
    forces.fill(0);
    for (let row = starts[at]; row < starts[at + 1]; row++)
      addNodalForces(basis, records, row, amplitudeOf(histories[row], element), forces);
    addAtPoints(form, element, forces, vector);
  });
  return vector;
}

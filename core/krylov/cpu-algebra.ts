import { multiplyPoints, multiplySparse, type SparseMatrix } from '../model/sparse-matrix.ts';
import { ElementOperator } from '../solver/cpu/element-operator.ts';
import { PHYSICS } from '../solver/cpu/media.ts';
import { LAW_WIDTHS } from '../solver/laws.ts';
import type { Algebra, Transfer } from './algebra.ts';
import { CpuSpace, type CpuVector } from './cpu-space.ts';
import { type CornerMap, type ElementForm, NO_OWNER, pointsOf, strideOf, type Term } from './element-form.ts';
import type { Operator } from './space.ts';

function keepAxis(tensors: Float64Array, axis: number): void {
  for (let entry = 0; entry < tensors.length; entry++) if (Math.floor((entry % 9) / 3) !== axis) tensors[entry] = 0;
}

function addTransfer({ owners, shapes }: CornerMap, isTransposed: boolean, product: CpuVector, x: CpuVector): void {
  const nodes = shapes.length / 8;
  owners.forEach((owner, point) => {
    for (let corner = 0; corner < 8 && owner !== NO_OWNER; corner++) {
      const shape = shapes[8 * (owner % nodes) + corner];
      const own = 8 * Math.floor(owner / nodes) + corner;
      const to = 3 * (isTransposed ? own : point);
      const from = 3 * (isTransposed ? point : own);
      for (let axis = 0; shape && axis < 3; axis++) product[to + axis] += shape * x[from + axis];
    }
  });
}

/** The plain operators, against which the GPU's are tested. */
export class CpuAlgebra implements Algebra<CpuVector> {
  readonly space: CpuSpace;
  readonly deviceBytes: number = 0;

  constructor(length: number, arithmetic: CpuSpace['arithmetic']) {
    this.space = new CpuSpace(length, arithmetic);
  }

  ofLength(length: number): Promise<CpuAlgebra> {
    return Promise.resolve(new CpuAlgebra(length, this.space.arithmetic));
  }

  sparse(matrix: SparseMatrix): Promise<Operator<CpuVector>> {
    const held = this.space.arithmetic === 'single' ? { ...matrix, values: matrix.values.map(Math.fround) } : matrix;
    return Promise.resolve((product, x) => multiplySparse(held, product, x));
  }

  onPoints(matrix: SparseMatrix): Promise<Operator<CpuVector>> {
    return Promise.resolve((product, x) => multiplyPoints(matrix, product, x));
  }

  onCorners(map: CornerMap): Promise<Transfer<CpuVector>> {
    return Promise.resolve({
      prolong: (product, x) => addTransfer(map, false, product.fill(0), x),
      gather: (product, x) => addTransfer(map, true, product.fill(0), x),
    });
  }

  addStiffness(form: ElementForm): Promise<Operator<CpuVector>> {
    const operator = new ElementOperator(form.mesh, form.basis);
    const coefficients = new Float64Array(LAW_WIDTHS.anisotropic * form.basis.size ** 3);
    let term: Term;
    const physics = (gradient: Float64Array, flux: Float64Array): void => {
      const { law, moduli, factor, axis } = term;
      for (let at = 0; at < moduli.length; at++) coefficients[at] = factor * moduli[at];
      if (axis !== undefined) keepAxis(gradient, axis);
      PHYSICS[law](gradient, coefficients, strideOf(term), flux);
      if (axis !== undefined) keepAxis(flux, axis);
    };
    return Promise.resolve((product, x) => {
      for (term of form.terms)
        operator.addForceOf(
          physics,
          term.element,
          pointsOf(form, term.element),
          x as Float64Array,
          product as Float64Array,
        );
    });
  }
}

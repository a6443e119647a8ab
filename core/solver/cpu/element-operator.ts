import type { Basis } from '../../mesh/basis.ts';
import { elementMap, MAP_LENGTH, mapCofactors } from '../../mesh/element-map.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { LAW_WIDTHS } from '../laws.ts';
import { mediaOf, type Medium, varies } from '../media.ts';
import { type Damping, type Memory, PHYSICS, relax, strainDamper } from './media.ts';

/**
 * The stiffness of one element at a time, in plain float64: gather, gradient, pointwise physics, and their
 * transposes. Fields hold x, y, z of each point; gradients hold the derivative of u_c along axis a at `9 * node + 3a + c`.
 */
export class ElementOperator {
  private readonly mesh: Mesh;
  private readonly basis: Basis;
  private readonly media: readonly Medium[];
  private readonly nodal: Float64Array;
  private readonly gradient: Float64Array;
  private readonly flux: Float64Array;
  private readonly borne: Float64Array;
  private readonly damperFlux: Float64Array;
  /** Each node's cofactors, times its quadrature weight. */
  private readonly areas: Float64Array;
  private readonly coefficients: Float64Array;
  private readonly map: Float64Array = new Float64Array(MAP_LENGTH);
  private readonly cofactors: Float64Array = new Float64Array(9);

  constructor(mesh: Mesh, basis: Basis) {
    this.mesh = mesh;
    this.basis = basis;
    this.nodal = new Float64Array(3 * basis.size ** 3);
    this.gradient = new Float64Array(9 * basis.size ** 3);
    this.flux = new Float64Array(this.gradient.length);
    this.borne = new Float64Array(this.gradient.length);
    this.damperFlux = new Float64Array(this.gradient.length);
    this.areas = new Float64Array(this.gradient.length);
    this.media = mediaOf(mesh, basis);
    this.coefficients = new Float64Array(LAW_WIDTHS.anisotropic * basis.size ** 3);
  }

  /** Adds K u of mesh element `element`, whose nodes are `points`, to `force`. Without a memory, K is unrelaxed. */
  addForce(element: number, points: Uint32Array, field: Float64Array, force: Float64Array, memory?: Memory): void {
    const { coefficients, flux } = this;
    const medium = this.media[element];
    const gradient = this.physicalGradient(element, points, field);
    coefficients.set(medium.moduli);
    PHYSICS[medium.law](gradient, coefficients, Number(varies(medium)), flux);
    if (memory?.relaxing) {
      coefficients.set(medium.defects);
      relax(gradient, coefficients, Number(varies(medium)), memory.relaxing, flux);
    }
    for (const damping of memory?.damping ?? this.suddenDamping(medium)) this.addDamper(medium, gradient, damping);
    this.fluxToReference();
    this.addDivergence(points, force);
  }

  /** Likewise with other physics than the element's own. It may change the gradient that it is given. */
  addForceOf(
    physics: (gradient: Float64Array, flux: Float64Array) => void,
    element: number,
    points: Uint32Array,
    field: Float64Array,
    force: Float64Array,
  ): void {
    physics(this.physicalGradient(element, points, field), this.flux);
    this.fluxToReference();
    this.addDivergence(points, force);
  }

  /** The dampers as a sudden strain finds them. */
  private suddenDamping({ dampers = [] }: Medium): Damping[] {
    return dampers.map((damper) => ({ damper, drive: 1, decay: 0, memory: new Float64Array(this.nodal.length) }));
  }

  private addDamper(medium: Medium, gradient: Float64Array, damping: Damping): void {
    const { flux, borne, damperFlux } = this;
    strainDamper(gradient, this.basis.points, damping, borne);
    this.coefficients.set(medium.moduli);
    PHYSICS[medium.law](borne, this.coefficients, Number(varies(medium)), damperFlux);
    for (let at = 3 * damping.damper.axis; at < flux.length; at += 9) {
      for (let entry = at; entry < at + 3; entry++) flux[entry] += damperFlux[entry];
    }
  }

  private referenceGradient(points: Uint32Array, field: Float64Array): Float64Array {
    const { nodal, gradient } = this;
    const { size, derivative } = this.basis;
    for (let node = 0; node < points.length; node++) {
      const point = 3 * points[node];
      nodal[3 * node] = field[point];
      nodal[3 * node + 1] = field[point + 1];
      nodal[3 * node + 2] = field[point + 2];
    }
    for (let axis = 0, stride = 1; axis < 3; axis++, stride *= size) {
      for (let block = 0; block < points.length; block += size * stride) {
        for (let first = block; first < block + stride; first++) {
          for (let row = 0; row < size; row++) {
            let x = 0;
            let y = 0;
            let z = 0;
            for (let column = 0, from = 3 * first; column < size; column++, from += 3 * stride) {
              const slope = derivative[row * size + column];
              x += slope * nodal[from];
              y += slope * nodal[from + 1];
              z += slope * nodal[from + 2];
            }
            const to = 9 * (first + row * stride) + 3 * axis;
            gradient[to] = x;
            gradient[to + 1] = y;
            gradient[to + 2] = z;
          }
        }
      }
    }
    return gradient;
  }

  /** The gradient of `field` along x, y and z at each node. It is overwritten by the next call. */
  physicalGradient(element: number, points: Uint32Array, field: Float64Array): Float64Array {
    const { cofactors: c, areas } = this;
    const { size, points: nodes, weights } = this.basis;
    const g = this.referenceGradient(points, field);
    const map = elementMap(this.mesh, element, this.map);
    for (let k = 0, at = 0; k < size; k++) {
      for (let j = 0; j < size; j++) {
        for (let i = 0; i < size; i++, at += 9) {
          const inverse = 1 / mapCofactors(map, nodes[i], nodes[j], nodes[k], c);
          const weight = weights[i] * weights[j] * weights[k];
          for (let entry = 0; entry < 9; entry++) areas[at + entry] = weight * c[entry];
          for (let entry = at; entry < at + 3; entry++) {
            const dXi = inverse * g[entry];
            const dEta = inverse * g[entry + 3];
            const dZeta = inverse * g[entry + 6];
            g[entry] = dXi * c[0] + dEta * c[3] + dZeta * c[6];
            g[entry + 3] = dXi * c[1] + dEta * c[4] + dZeta * c[7];
            g[entry + 6] = dXi * c[2] + dEta * c[5] + dZeta * c[8];
          }
        }
      }
    }
    return g;
  }

  /** Turns the flux through x, y and z into the weighted flux through the reference axes. */
  private fluxToReference(): void {
    const { flux, areas } = this;
    for (let at = 0; at < flux.length; at += 9) {
      for (let entry = at; entry < at + 3; entry++) {
        const x = flux[entry];
        const y = flux[entry + 3];
        const z = flux[entry + 6];
        flux[entry] = x * areas[at] + y * areas[at + 1] + z * areas[at + 2];
        flux[entry + 3] = x * areas[at + 3] + y * areas[at + 4] + z * areas[at + 5];
        flux[entry + 6] = x * areas[at + 6] + y * areas[at + 7] + z * areas[at + 8];
      }
    }
  }

  private addDivergence(points: Uint32Array, force: Float64Array): void {
    const { flux } = this;
    const { size, derivative } = this.basis;
    for (let axis = 0, stride = 1; axis < 3; axis++, stride *= size) {
      for (let block = 0; block < points.length; block += size * stride) {
        for (let first = block; first < block + stride; first++) {
          for (let column = 0; column < size; column++) {
            let x = 0;
            let y = 0;
            let z = 0;
            for (let row = 0, from = 9 * first + 3 * axis; row < size; row++, from += 9 * stride) {
              const slope = derivative[row * size + column];
              x += slope * flux[from];
              y += slope * flux[from + 1];
              z += slope * flux[from + 2];
            }
            const to = 3 * points[first + column * stride];
            force[to] += x;
            force[to + 1] += y;
            force[to + 2] += z;
          }
        }
      }
    }
  }
}

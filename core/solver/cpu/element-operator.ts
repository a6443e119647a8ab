import type { Basis } from '../../mesh/basis.ts';
import { elementMap, MAP_LENGTH, mapCofactors } from '../../mesh/element-map.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { lameConstants } from '../../model/material.ts';

/**
 * The stiffness of one element at a time, in plain float64: gather, reference gradient, pointwise stress, and their
 * transposes. Fields hold x, y, z of each point; gradients hold ∂u_c/∂ξ_a at `9 * node + 3a + c`.
 */
export class ElementOperator {
  private readonly mesh: Mesh;
  private readonly basis: Basis;
  private readonly nodal: Float64Array;
  private readonly gradient: Float64Array;
  private readonly map: Float64Array = new Float64Array(MAP_LENGTH);
  private readonly cofactors: Float64Array = new Float64Array(9);

  constructor(mesh: Mesh, basis: Basis) {
    this.mesh = mesh;
    this.basis = basis;
    this.nodal = new Float64Array(3 * basis.size ** 3);
    this.gradient = new Float64Array(9 * basis.size ** 3);
  }

  /** Adds K u of mesh element `element`, whose nodes are `points`, to `force`. */
  addForce(element: number, points: Uint32Array, field: Float64Array, force: Float64Array): void {
    this.referenceGradient(points, field);
    this.gradientToFlux(element);
    this.addDivergence(points, force);
  }

  /** The gradient of `field` along the reference axes at each node. It is overwritten by the next call. */
  referenceGradient(points: Uint32Array, field: Float64Array): Float64Array {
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

  /** Replaces the gradient with the flux, weight · J · σ · ∇ξ_a, where σ = λ tr(ε) I + 2μ ε. */
  private gradientToFlux(element: number): void {
    const { gradient: g, cofactors: c, mesh } = this;
    const { size, points, weights } = this.basis;
    const { lambda, mu } = lameConstants(mesh.materials[mesh.materialOf[element]]);
    const map = elementMap(mesh, element, this.map);
    for (let k = 0, at = 0; k < size; k++) {
      for (let j = 0; j < size; j++) {
        for (let i = 0; i < size; i++, at += 9) {
          const scale = (weights[i] * weights[j] * weights[k]) / mapCofactors(map, points[i], points[j], points[k], c);
          let xx = 0;
          let yy = 0;
          let zz = 0;
          let xy = 0;
          let xz = 0;
          let yz = 0;
          for (let a = 0; a < 9; a += 3) {
            xx += g[at + a] * c[a];
            yy += g[at + a + 1] * c[a + 1];
            zz += g[at + a + 2] * c[a + 2];
            xy += g[at + a] * c[a + 1] + g[at + a + 1] * c[a];
            xz += g[at + a] * c[a + 2] + g[at + a + 2] * c[a];
            yz += g[at + a + 1] * c[a + 2] + g[at + a + 2] * c[a + 1];
          }
          const pressure = lambda * (xx + yy + zz);
          xx = scale * (pressure + 2 * mu * xx);
          yy = scale * (pressure + 2 * mu * yy);
          zz = scale * (pressure + 2 * mu * zz);
          xy *= scale * mu;
          xz *= scale * mu;
          yz *= scale * mu;
          for (let a = 0; a < 9; a += 3) {
            g[at + a] = xx * c[a] + xy * c[a + 1] + xz * c[a + 2];
            g[at + a + 1] = xy * c[a] + yy * c[a + 1] + yz * c[a + 2];
            g[at + a + 2] = xz * c[a] + yz * c[a + 1] + zz * c[a + 2];
          }
        }
      }
    }
  }

  private addDivergence(points: Uint32Array, force: Float64Array): void {
    const { gradient: flux } = this;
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

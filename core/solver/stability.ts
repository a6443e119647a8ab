import type { Basis } from '../mesh/basis.ts';
import { elementMap, MAP_LENGTH, mapCofactors } from '../mesh/element-map.ts';
import { elementCount, isFluidElement, type Mesh } from '../mesh/mesh.ts';
import { createNodeMap, elementPoints, type NodeMap, plainNumbering } from '../mesh/numbering.ts';
import { elementsAround } from '../mesh/piece.ts';
import { allElements, elementsWhere } from '../mesh/selection.ts';
import { buildTopology } from '../mesh/topology.ts';
import { findWettedPoints } from './coupling.ts';
import { ElementOperator } from './cpu/element-operator.ts';
import { largestEigenvalue } from './lanczos.ts';
import { assembleMass, holdReleased } from './mass.ts';
import { LAWS } from './laws.ts';
import { mediaOf, type Medium, sampledPiece, squaredSpeeds } from './media.ts';
import { largestGain } from './sponge.ts';

/** The longest stable step, 2 / √λ for the largest eigenvalue λ of M⁻¹K, and the element that sets it. */
export interface StepLimit {
  readonly dt: number;
  readonly element: number;
}

/** An eigenvalue of M⁻¹K, and the element where its mode lives. */
interface Mode {
  readonly eigenvalue: number;
  readonly element: number;
}

const STILL: Mode = { eigenvalue: 0, element: 0 };

function fastestOf(modes: readonly Mode[]): Mode {
  return modes.reduce((fastest, mode) => (mode.eigenvalue > fastest.eigenvalue ? mode : fastest));
}

function limitOf({ eigenvalue, element }: Mode): StepLimit {
  return { dt: 2 / Math.sqrt(eigenvalue), element };
}

/** What the analysis needs of every element's medium. Whoever has the element can find it. */
export interface Stiffnesses {
  readonly estimates: Float64Array;
  readonly laws: Uint8Array;
}

export function stiffnessesOf(mesh: Mesh, basis: Basis): Stiffnesses {
  const media = mediaOf(mesh, basis);
  const laws = new Uint8Array(media.length).map((_, element) => LAWS.indexOf(media[element].law));
  return { estimates: estimateEigenvalues(mesh, media), laws };
}

const ITERATIONS = 40;
/** Elements and neighbourhoods to solve for. Beyond them, the ranking speaks for the rest. */
const MOST_ELEMENTS = 48;
/** Those may all be near copies, so as many again are taken, each this share further down the ranking. */
const STRIDE = 0.01;
const MOST_NEIGHBOURHOODS = 12;
/** A mesh of up to this many nodes is solved whole. */
const WHOLE_MESH_NODES = 100_000;

/**
 * Brackets a mesh's stable step from the operator itself, in float64 on the host, so that every executor gets the same.
 * No mode of a mesh is faster than the fastest of its elements on their own, which gives a step that is sure to be
 * stable. No mode of a piece clamped at its edge is faster than the mesh's fastest, which gives one that is sure not to be.
 */
export class StabilityAnalysis {
  readonly mesh: Mesh;
  private readonly basis: Basis;
  private readonly nodeMap: NodeMap;
  private readonly laws: Uint8Array;
  private readonly estimates: Float64Array;

  constructor(mesh: Mesh, basis: Basis, { estimates, laws }: Stiffnesses = stiffnessesOf(mesh, basis)) {
    this.mesh = mesh;
    this.basis = basis;
    this.nodeMap = createNodeMap(basis.degree);
    this.laws = laws;
    this.estimates = favourOuter(mesh, estimates);
  }

  /** Every step below this one is stable. With `wanted`, elements that surely allow that step are not solved for. */
  safeLimit(wanted?: number): StepLimit {
    const rate = findWettedPoints(this.mesh, this.basis).reduce((most, point) => Math.max(most, point.rate), 0);
    const harmless = wanted && rate === 0 ? (2 / wanted) ** 2 : 0;
    const [fluid, ...solids] = LAWS.map((_, law) =>
      this.fastestElement(
        elementsWhere(this.mesh, (element) => this.laws[element] === law),
        harmless,
      ),
    );
    const solid = fastestOf(solids);
    // The coupled energy is at most solid · x² + (√rate · x + √fluid · y)² for a mode of size x² + y² = 1.
    const [sum, product] = [solid.eigenvalue + rate + fluid.eigenvalue, solid.eigenvalue * fluid.eigenvalue];
    return limitOf({ ...fastestOf([solid, fluid]), eigenvalue: sum / 2 + Math.sqrt((sum * sum) / 4 - product) });
  }

  /** Every step above this one is unstable. */
  sharpLimit(): StepLimit {
    const phases = [false, true].map((fluid) => this.ranked((element) => isFluidElement(this.mesh, element) === fluid));
    return limitOf(fastestOf(phases.map((ranked) => this.fastestPiece(ranked))));
  }

  private fastestElement(chosen: Uint32Array, harmless: number): Mode {
    const { estimates } = this;
    let [fastest, largestRatio, solved, lastEstimate] = [STILL, 0, 0, Infinity];
    for (;;) {
      // Equal estimates are copies of one element. The ratio to the estimate is up to a quarter less in varying ground.
      const element = largestUpTo(estimates, chosen, lastEstimate * (1 - (solved < MOST_ELEMENTS ? 1e-6 : STRIDE)));
      if (element < 0) break;
      const isOutOfReach =
        solved > 0 && 1.3 * largestRatio * estimates[element] < Math.max(fastest.eigenvalue, harmless);
      if (solved++ === 2 * MOST_ELEMENTS || isOutOfReach) break;
      lastEstimate = estimates[element];
      const eigenvalue = this.eigenvalueOf([element]);
      largestRatio = Math.max(largestRatio, eigenvalue / estimates[element]);
      fastest = fastestOf([fastest, { eigenvalue, element }]);
    }
    return fastest;
  }

  private fastestPiece(ranked: readonly number[]): Mode {
    if (ranked.length === 0) return STILL;
    if (ranked.length * this.nodeMap.nodeCount <= WHOLE_MESH_NODES) {
      const inOrder = ranked.toSorted((a, b) => a - b);
      return { eigenvalue: this.eigenvalueOf(inOrder, []), element: ranked[0] };
    }
    const covered = new Set<number>();
    let [fastest, solved] = [STILL, 0];
    for (const element of ranked) {
      if (covered.has(element)) continue;
      if (solved++ === MOST_NEIGHBOURHOODS) break;
      const piece = touching(this.mesh, [element]);
      const clamped = touching(this.mesh, piece).filter((other) => !piece.includes(other));
      for (const other of [...piece, ...clamped]) covered.add(other);
      fastest = fastestOf([fastest, { eigenvalue: this.eigenvalueOf(piece, clamped), element }]);
    }
    return fastest;
  }

  /** Those of some elements that are within reach of their largest estimate, from that one down. */
  private ranked(isChosen: (element: number) => boolean): number[] {
    const { estimates } = this;
    const chosen = Array.from(elementsWhere(this.mesh, isChosen));
    const sorted = new Float64Array(chosen).map((element) => estimates[element]).sort();
    const cut = sorted[Math.max(0, chosen.length - WHOLE_MESH_NODES)];
    return chosen.filter((element) => estimates[element] >= cut).sort((a, b) => estimates[b] - estimates[a]);
  }

  /** The largest eigenvalue of M⁻¹K on `elements`: free, or held still at `clamped` ones and a fluid's free surface. */
  private eigenvalueOf(elements: readonly number[], clamped?: readonly number[]): number {
    const piece = sampledPiece(this.mesh, this.basis, Uint32Array.from([...elements, ...(clamped ?? [])]));
    const [all, operator] = [allElements(piece), new ElementOperator(piece, this.basis)];
    const numbering = plainNumbering(buildTopology(piece, all), this.nodeMap);
    const points = Array.from(all, (_, index) => elementPoints(numbering, index));
    const masses = assembleMass(piece, this.basis, all, numbering);
    if (clamped) holdReleased(piece, this.basis, all, numbering, masses);
    const scales = masses.map((mass) => 1 / Math.sqrt(mass));
    for (const held of points.slice(elements.length)) for (const point of held) scales[point] = 0;

    const length = 3 * numbering.pointCount;
    const [field, force] = [new Float64Array(length), new Float64Array(length)];
    const apply = (vector: Float64Array, product: Float64Array): void => {
      for (let at = 0; at < length; at++) field[at] = scales[Math.floor(at / 3)] * vector[at];
      force.fill(0);
      elements.forEach((_, index) => operator.addForce(index, points[index], field, force));
      for (let at = 0; at < length; at++) product[at] += scales[Math.floor(at / 3)] * force[at];
    };
    return largestEigenvalue(apply, length, ITERATIONS);
  }
}

/** The first of some elements to have the largest estimate that is no more than `most`, or −1. */
function largestUpTo(estimates: Float64Array, elements: Uint32Array, most: number): number {
  let found = -1;
  let largest = -Infinity;
  for (let at = 0; at < elements.length; at++) {
    const estimate = estimates[elements[at]];
    if (estimate <= largest || !(estimate <= most)) continue;
    found = elements[at];
    largest = estimate;
  }
  return found;
}

/** Among equals, favours the elements at the mesh's faces, edges and corners, where a uniform mesh's fastest modes live. */
function favourOuter({ vertices, corners }: Mesh, estimates: Float64Array): Float64Array {
  const valences = new Uint8Array(vertices.length / 3);
  for (let at = 0; at < corners.length; at++) valences[corners[at]]++;
  return estimates.map((estimate, element) => {
    let least = Infinity;
    for (let at = 8 * element; at < 8 * element + 8; at++) least = Math.min(least, valences[corners[at]]);
    return estimate * (1 + 1e-8 / least);
  });
}

/** A number that goes with each element's largest eigenvalue: about vp² Σ|∇ξ_a|² at its tightest corner. */
function estimateEigenvalues(mesh: Mesh, media: readonly Medium[]): Float64Array {
  const map = new Float64Array(MAP_LENGTH);
  const stiffening = new Float64Array(3);
  return new Float64Array(elementCount(mesh)).map((_, element) => {
    const { dampers } = media[element];
    stiffening[0] = stiffening[1] = stiffening[2] = 1;
    if (dampers) for (const damper of dampers) stiffening[damper.axis] += largestGain(damper);
    const { p, s } = squaredSpeeds(media[element]);
    // A damper stiffens only one axis, so an element of the sponge is a little softer than its like in the domain.
    return tightestCorner(elementMap(mesh, element, map), p, s, stiffening) * (dampers ? 0.99 : 1);
  });
}

const cofactors = new Float64Array(9);

/** `p` and `s` are squared speeds. */
function tightestCorner(map: Float64Array, p: number, s: number, stiffening: Float64Array): number {
  // Across the thinnest direction a solid's fastest mode gains less than a fluid's does.
  const across = Math.max(p - s, 1.7 * s);
  let tightest = 0;
  for (let corner = 0; corner < 8; corner++) {
    const xi = corner & 1 ? 1 : -1;
    const eta = corner & 2 ? 1 : -1;
    const zeta = corner & 4 ? 1 : -1;
    const jacobian = mapCofactors(map, xi, eta, zeta, cofactors);
    // Half of the cross terms, which a slope gives a corner. Without them it can be a third stiffer than its estimate.
    let skew = 0;
    let alongXi = 0;
    let alongEta = 0;
    let alongZeta = 0;
    for (let axis = 0; axis < 3; axis++) {
      const a = xi * cofactors[axis];
      const b = eta * cofactors[3 + axis];
      const c = zeta * cofactors[6 + axis];
      skew += a * b + b * c + c * a;
      alongXi += stiffening[axis] * (a * a);
      alongEta += stiffening[axis] * (b * b);
      alongZeta += stiffening[axis] * (c * c);
    }
    const most = Math.max(alongXi, alongEta, alongZeta);
    const others = alongXi + alongEta + alongZeta - most;
    tightest = Math.max(tightest, (p * (most + skew) + across * others) / (jacobian * jacobian));
  }
  return tightest;
}

/** The elements of the same phase that share a vertex with any of these, themselves included. */
function touching(mesh: Mesh, elements: readonly number[]): number[] {
  const fluid = isFluidElement(mesh, elements[0]);
  return [...elementsAround(mesh, elements)].filter((element) => isFluidElement(mesh, element) === fluid);
}

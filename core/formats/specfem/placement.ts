import { isFluidElement, type Mesh } from '../../mesh/mesh.ts';
import type { Place, Problem } from '../../model/input-error.ts';
import { LIMITS } from '../../model/limits.ts';
import { isFluid } from '../../model/material.ts';
import type { Position } from '../../model/schema.ts';
import { distance, type Vec3 } from '../../model/vector.ts';
import { figure } from '../../model/wording.ts';
import { blend, DeckElements, perAxis, referenceOf } from './deck-elements.ts';
import type { Range } from './mesh-par-file.ts';
import type { ParFile } from './par-file.ts';
import { PointSearch, REACH, type Found } from './point-search.ts';
import type { Slice } from './search-tree.ts';
import { SurfaceEstimate } from './surface-estimate.ts';
import { problemAt } from './text.ts';

/** A source or station as its file gives it, in metres. */
export interface DeckPoint {
  readonly label: string;
  readonly x: number;
  readonly y: number;
  /** The depth below the deck's datum, or z where it has none. */
  readonly down: number;
  readonly across: Place;
  readonly vertical: Place;
}

/** The deck's own mesh, without any sponge. Faces are numbered 6 · element + face. */
export interface Site {
  readonly mesh: Mesh;
  readonly x: Range;
  readonly y: Range;
  readonly topFaces: readonly number[];
  readonly bottomFaces: readonly number[];
  /** The process that looks for a point. */
  readonly sliceAt: (x: number, y: number) => Slice;
  readonly isInPml: (element: number) => boolean;
}

export interface Placed {
  readonly at: Position;
  /** Present if the point is in a fluid. */
  readonly soundSpeed?: number;
}

type Location = Omit<Found, 'miss'>;

/** In reference coordinates: enough to be on one side of a face, too little to show in a trace. */
const NUDGE = 2e-6;
/** A point given this far over the ground, as a share of the top element's height, is taken to be meant for it. */
const OVER_THE_GROUND = 0.1;

/** The most that UTM turns a box's edge aside, as a share of its length. */
const STRIP = 0.05;

const metres = (value: number): string => `${Number(value.toPrecision(9))} m`;
const held = (reference: Vec3, limit: number): Vec3 =>
  perAxis((axis) => Math.min(Math.max(reference[axis], -limit), limit));
/** The sizes of reference coordinates, largest first. */
const sizesOf = (reference: Vec3): number[] => reference.map(Math.abs).sort((a, b) => b - a);

function outermostFace({ element, reference }: Location): number {
  const axis = reference.map(Math.abs).indexOf(sizesOf(reference)[0]);
  return 6 * element + 2 * axis + Number(reference[axis] > 0);
}

/** Puts points where SPECFEM3D puts them, and gathers what is wrong with them. */
export class Placer {
  readonly problems: Problem[] = [];
  readonly warnings: Problem[] = [];
  readonly #site: Site;
  readonly #par: ParFile;
  readonly #elements: DeckElements;
  readonly #search: PointSearch;
  readonly #surface: SurfaceEstimate;
  readonly #topFaces: ReadonlySet<number>;
  readonly #hasSeaFloor: boolean;

  constructor(site: Site, par: ParFile) {
    this.#site = site;
    this.#par = par;
    this.#elements = new DeckElements(site.mesh);
    this.#search = new PointSearch(this.#elements, (element) => this.#isFluid(element));
    this.#topFaces = new Set(site.topFaces);
    // SPECFEM3D lists a free floor before the top, and then leaves out a top that absorbs.
    const floored = [...site.bottomFaces, ...(par.boundaries.top === 'free' ? site.topFaces : [])];
    this.#surface = new SurfaceEstimate(this.#elements, par.datum === 'floor' ? floored : site.topFaces);
    this.#hasSeaFloor = new Set(site.mesh.materials.map(isFluid)).size > 1;
  }

  /** Whether a station is left out. A box in degrees is turned by its projection, and so loses thin strips. */
  drops({ label, x, y, across }: DeckPoint): boolean {
    const { x: xs, y: ys } = this.#site;
    const gap = Math.max(xs[0] - x, x - xs[1], ys[0] - y, y - ys[1]);
    if (!this.#par.coordinates.utmZone || gap < 1 || gap > STRIP * Math.max(xs[1] - xs[0], ys[1] - ys[0])) return false;
    const message = `${label} is ${figure(gap)} m outside the projected mesh, and is left out as SPECFEM3D leaves it out.`;
    this.warnings.push(problemAt(across, message, 'Widen the mesh to record it.'));
    return true;
  }

  /** Gradients jump from one element to the next, so a point that acts or records `byGradient` must keep to one. */
  place(point: DeckPoint, byGradient: boolean): Placed {
    const { x, y, down } = point;
    if (this.problems.length >= LIMITS.problems || !this.#isInBox(point)) return { at: { x, y } };
    const target: Vec3 = [x, y, this.#par.datum === 'none' ? down : this.#surface.heightAt(x, y) - down];
    const sideMatters = byGradient || this.#hasSeaFloor;
    const found = this.#search.find(target, this.#site.sliceAt(x, y), sideMatters);
    if (sizesOf(found.reference)[0] === REACH) this.#checkHeight(point, target, found);

    // The reference coordinates come from a mesh rounded to single precision, and are used in the true one.
    const reference = perAxis((axis) => {
      const value = found.reference[axis];
      return sideMatters && Math.abs(Math.abs(value) - 1) < NUDGE ? Math.sign(value) * (1 - NUDGE) : value;
    });
    const nodes = this.#elements.nodesOf(found.element);
    const position = blend(nodes, reference);
    this.#remark(point, found, Math.hypot(position[0] - x, position[1] - y));
    const at = this.#settle(position, { ...found, reference });
    const material = this.#site.mesh.materials[this.#site.mesh.materialOf[found.element]];
    return isFluid(material) ? { at, soundSpeed: (material.at?.(...position) ?? material).vp } : { at };
  }

  #isFluid(element: number): boolean {
    return isFluidElement(this.#site.mesh, element);
  }

  #shortestEdge(element: number): number {
    const nodes = this.#elements.nodesOf(element);
    return 2 * Math.min(...perAxis((axis) => Math.hypot(...blend(nodes, [0, 0, 0], axis))));
  }

  #remark({ label, across }: DeckPoint, { element, reference }: Found, sideways: number): void {
    if (sizesOf(reference)[0] === REACH && sideways > 1e-3 * this.#shortestEdge(element)) {
      const message = `${label} is moved ${figure(sideways)} m sideways.`;
      this.warnings.push(problemAt(across, message, "SPECFEM3D's search stops there on this slope."));
    }
    if (this.#site.isInPml(element)) {
      const message = `${label} lies within the C-PML, where SPECFEM3D delays and damps the waves and Lobatto does not.`;
      this.warnings.push(problemAt(across, message, 'Expect the two to differ there, or move it inwards.'));
    }
  }

  /** The element that holds a point or else, of those that have it squarely beyond one face, the nearest. */
  #home(point: Vec3, near: Location): Location | undefined {
    const nodes = this.#elements.nodesOf(near.element);
    const radius =
      distance(point, blend(nodes, [0, 0, 0])) + 2 * distance(blend(nodes, [1, 1, 1]), blend(nodes, [-1, -1, -1]));
    let home: Location | undefined;
    let least = Infinity;
    for (const element of this.#elements.tree.within(point, radius ** 2)) {
      const { boxes } = this.#elements;
      const isLevel = [0, 1].every(
        (axis) => point[axis] >= boxes[6 * element + axis] && point[axis] <= boxes[6 * element + 3 + axis],
      );
      const reference = isLevel ? referenceOf(this.#elements.nodesOf(element), point) : undefined;
      if (!reference) continue;
      const [largest, second] = sizesOf(reference);
      const rank = largest + (second > 1 + NUDGE ? 1e9 : 0);
      if (rank < least) [home, least] = [{ element, reference }, rank];
    }
    return home;
  }

  /** Brings a point within reach of the element that it lies in, and drops the digits that lie well below a nudge. */
  #settle(position: Vec3, found: Location): Position {
    const [largest, second] = sizesOf(found.reference);
    const isHome = largest <= 1 + NUDGE || (second <= 1 && this.#topFaces.has(outermostFace(found)));
    const { element, reference } = (isHome ? found : this.#home(position, found)) ?? found;
    const decimals = Math.min(Math.max(Math.ceil(-Math.log10(this.#shortestEdge(element) * NUDGE * 0.01)), 0), 100);
    const point = blend(this.#elements.nodesOf(element), held(reference, REACH - NUDGE));
    const [x, y, z] = point.map((value) => Number(value.toFixed(decimals)) + 0);
    const within = (value: number, [first, last]: Range): number => Math.min(Math.max(value, first), last);
    return { x: within(x, this.#site.x), y: within(y, this.#site.y), z };
  }

  #isInBox({ label, x, y, across }: DeckPoint): boolean {
    const site = this.#site;
    const inside = (value: number, [first, last]: Range): boolean =>
      value >= Math.min(first, Math.fround(first)) && value <= Math.max(last, Math.fround(last));
    if (inside(x, site.x) && inside(y, site.y)) return true;
    const span = (range: Range): string => range.map(metres).join(' to ');
    this.problems.push(
      problemAt(
        across,
        `${label}, at x = ${metres(x)}, y = ${metres(y)}, is outside the mesh (x ${span(site.x)}, y ${span(site.y)}).`,
        'Move or remove it, or widen the mesh; latitude (y) comes before longitude (x).',
      ),
    );
    return false;
  }

  #checkHeight({ label, down, across, vertical }: DeckPoint, target: Vec3, found: Found): void {
    const { datum } = this.#par;
    const home = this.#home(target, found);
    const { element, reference } = home ?? found;
    const [beyond] = sizesOf(reference);
    const face = home ? outermostFace(home) : -1;
    const isOver = this.#topFaces.has(face);
    // On rough ground the estimate of the surface may itself be out of reach, which is no fault of the deck's.
    if ((home && beyond <= REACH) || (isOver && datum === 'top' && down >= 0)) return;
    const edge = blend(this.#elements.nodesOf(element), held(reference, 1));
    if (!isOver && !this.#site.bottomFaces.includes(face)) {
      const message = `${label}, at z = ${metres(target[2])}, is ${figure(distance(edge, target))} m outside the mesh.`;
      this.problems.push(problemAt(across, message, 'It is in a cavity, or beside the mesh: move or remove it.'));
      return;
    }
    const message = `${label}, at z = ${metres(target[2])}, is ${isOver ? 'above the top' : 'below the floor'} of the mesh (z = ${metres(edge[2])}).`;
    if (isOver && beyond <= 1 + 2 * OVER_THE_GROUND) {
      this.warnings.push(problemAt(vertical, message, 'It is lowered to the ground, as SPECFEM3D lowers it.'));
      return;
    }
    const remedies = {
      top: 'Move it into the mesh: depth is in km for a source and in m for a station, positive down.',
      none: 'Move it into the mesh: with USE_SOURCES_RECEIVERS_Z the value is z in m, positive up.',
      floor: 'With BOTTOM_FREE_SURFACE, SPECFEM3D measures depth from the floor: use USE_SOURCES_RECEIVERS_Z instead.',
    };
    this.problems.push(problemAt(vertical, message, remedies[datum]));
  }
}

import type { Place, Problem } from '../../model/input-error.ts';
import type { Position } from '../../model/schema.ts';
import type { Vec3 } from '../../model/vector.ts';
import { figure } from '../../model/wording.ts';
import type { DeckGrid } from './deck-grid.ts';
import type { MeshParFile } from './mesh-par-file.ts';
import type { ParFile } from './par-file.ts';
import { PointSearch, REACH } from './point-search.ts';
import { estimateSurface } from './surface-estimate.ts';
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

/** In reference coordinates: enough to be on one side of a face, too little to show in a trace. */
const NUDGE = 2e-6;
/** A point given this far over the ground, as a share of the top element's height, is taken to be meant for it. */
const OVER_THE_GROUND = 0.1;

const metres = (value: number): string => `${Number(value.toPrecision(9))} m`;

/** Puts points where SPECFEM3D puts them, and gathers what is wrong with them. */
export class Placer {
  readonly problems: Problem[] = [];
  readonly warnings: Problem[] = [];
  private readonly grid: DeckGrid;
  private readonly mesh: MeshParFile;
  private readonly par: ParFile;
  private readonly search: PointSearch;

  constructor(grid: DeckGrid, mesh: MeshParFile, par: ParFile) {
    this.grid = grid;
    this.mesh = mesh;
    this.par = par;
    this.search = new PointSearch(grid, mesh.slices);
  }

  /** A moment tensor acts through gradients, which jump from one element to the next, so it needs `inOneElement`. */
  place(point: DeckPoint, inOneElement: boolean = false): Position {
    const { grid } = this;
    const { x, y } = point;
    if (!this.isInBox(point)) return { x, y };
    const target: Vec3 = [x, y, this.heightOf(point)];
    this.checkHeight(point, target);

    // The reference coordinates come from a mesh rounded to single precision, and are used in the true one.
    const { cell, reference } = this.search.find(target);
    const [xi, eta, zeta] = reference.map((value) =>
      inOneElement && Math.abs(Math.abs(value) - 1) < NUDGE ? Math.sign(value) * (1 - NUDGE) : value,
    );
    const position = grid.position(cell, [xi, eta, zeta]);
    if (Math.max(Math.abs(xi), Math.abs(eta)) === REACH) {
      const message = `${point.label} is moved ${figure(Math.hypot(position[0] - x, position[1] - y))} m sideways.`;
      this.warnings.push(problemAt(point.across, message, "SPECFEM3D's search stops there on this slope."));
    }
    return this.settle(position);
  }

  private heightOf({ x, y, down }: DeckPoint): number {
    if (this.par.datum === 'none') return down;
    return (this.par.datum === 'top' ? estimateSurface(this.grid, x, y) : this.mesh.floor) - down;
  }

  /** Brings a point within reach of the element that it lies in, and drops the digits that lie well below a nudge. */
  private settle(point: Vec3): Position {
    const { grid, mesh } = this;
    const cell = grid.cellAt(point);
    const [xi, eta] = grid.reference(cell, point, 1);
    const zeta = grid.reference(cell, point, REACH - NUDGE)[2];
    const [low, high, over] = [
      grid.position(cell, [-1, -1, -1]),
      grid.position(cell, [1, 1, 1]),
      grid.position(cell, [-1, -1, 1]),
    ];
    const size = Math.min(high[0] - low[0], high[1] - low[1], over[2] - low[2]);
    const decimals = Math.min(Math.max(Math.ceil(-Math.log10(size * NUDGE * 0.01)), 0), 100);
    const [x, y, z] = grid.position(cell, [xi, eta, zeta]).map((value) => Number(value.toFixed(decimals)) + 0);
    const within = (value: number, [first, last]: readonly number[]): number => Math.min(Math.max(value, first), last);
    return { x: within(x, mesh.x), y: within(y, mesh.y), z };
  }

  private isInBox({ label, x, y, across }: DeckPoint): boolean {
    const { mesh } = this;
    const inside = (value: number, [first, last]: readonly number[]): boolean =>
      value >= Math.min(first, Math.fround(first)) && value <= Math.max(last, Math.fround(last));
    if (inside(x, mesh.x) && inside(y, mesh.y)) return true;
    const span = (range: readonly number[]): string => range.map(metres).join(' to ');
    this.problems.push(
      problemAt(
        across,
        `${label}, at x = ${metres(x)}, y = ${metres(y)}, is outside the mesh (x ${span(mesh.x)}, y ${span(mesh.y)}).`,
        'Move or remove it, or widen the mesh; latitude (y) comes before longitude (x).',
      ),
    );
    return false;
  }

  private checkHeight({ label, down, vertical }: DeckPoint, target: Vec3): void {
    const { datum } = this.par;
    const cell = this.grid.cellAt(target);
    const [xi, eta, zeta] = this.grid.reference(cell, target, Infinity);
    // On rough ground the estimate of the surface may itself be out of reach, which is no fault of the deck's.
    if (Math.abs(zeta) <= REACH || (zeta > 0 && datum === 'top' && down >= 0)) return;
    const edge = this.grid.position(cell, [xi, eta, Math.sign(zeta)])[2];
    const side = zeta > 0 ? 'above the top' : 'below the floor';
    const message = `${label}, at z = ${metres(target[2])}, is ${side} of the mesh (z = ${metres(edge)}).`;
    if (zeta > 0 && zeta <= 1 + 2 * OVER_THE_GROUND) {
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

import type { Place, Problem } from '../../model/input-error.ts';
import type { Position } from '../../model/schema.ts';
import type { Vec3 } from '../../model/vector.ts';
import type { Cell, DeckGrid } from './deck-grid.ts';
import { ElementChooser } from './element-choice.ts';
import type { MeshParFile } from './mesh-par-file.ts';
import type { ParFile } from './par-file.ts';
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

/** SPECFEM3D holds reference coordinates within this. */
const REACH = 1.01;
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
  private readonly chooser: ElementChooser;

  constructor(grid: DeckGrid, mesh: MeshParFile, par: ParFile) {
    this.grid = grid;
    this.mesh = mesh;
    this.par = par;
    this.chooser = new ElementChooser(grid, mesh.slices);
  }

  /** A moment tensor acts through gradients, which jump from one element to the next, so it needs `inOneElement`. */
  place(point: DeckPoint, inOneElement: boolean = false): Position {
    const { grid } = this;
    const { x, y } = point;
    if (!this.isInBox(point)) return { x, y };
    const target: Vec3 = [x, y, this.heightOf(point)];
    this.checkHeight(point, target);

    // SPECFEM3D finds reference coordinates in a mesh rounded to single precision, and uses them in the true one.
    const referenceIn = (cell: Cell): Vec3 => grid.reference(cell, target, REACH - NUDGE, Math.fround);
    let cell = grid.cellAt(target, Math.fround);
    let reference = referenceIn(cell);
    const isOnFace = (value: number): boolean => Math.abs(Math.abs(value) - 1) < NUDGE;
    if (inOneElement && reference.some(isOnFace)) {
      const chosen = this.chooser.choose(target);
      const holds = (value: number, axis: number): boolean => chosen[axis] === cell[axis] || Math.abs(value) <= 1;
      if (referenceIn(chosen).every(holds)) cell = chosen;
      const [xi, eta, zeta] = referenceIn(cell).map((value) =>
        isOnFace(value) ? Math.sign(value) * (1 - NUDGE) : value,
      );
      reference = [xi, eta, zeta];
    }
    return this.tidy(cell, reference);
  }

  private heightOf({ x, y, down }: DeckPoint): number {
    if (this.par.datum === 'none') return down;
    return (this.par.datum === 'top' ? estimateSurface(this.grid, x, y) : this.mesh.floor) - down;
  }

  /** Drops the digits that lie well below a nudge. */
  private tidy(cell: Cell, reference: Vec3): Position {
    const [low, high] = [-1, 1].map((end) => this.grid.position(cell, [end, end, end]));
    const size = Math.min(high[0] - low[0], high[1] - low[1], this.grid.position(cell, [-1, -1, 1])[2] - low[2]);
    const decimals = Math.min(Math.max(Math.ceil(-Math.log10(size * NUDGE * 0.01)), 0), 100);
    const [x, y, z] = this.grid.position(cell, reference).map((value) => Number(value.toFixed(decimals)) + 0);
    const within = (value: number, [first, last]: readonly number[]): number => Math.min(Math.max(value, first), last);
    return { x: within(x, this.mesh.x), y: within(y, this.mesh.y), z };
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

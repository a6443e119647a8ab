import { range } from 'd3-array';
import { importedMesh } from '../../../core/mesh/imported-build.ts';
import { locatorOf } from '../../../core/mesh/imported-geometry.ts';
import type { MeshLocator } from '../../../core/mesh/locate.ts';
import { groundHeight } from '../../../core/model/ground.ts';
import { ROLES, type ImportedMesh } from '../../../core/model/imported-mesh.ts';
import type { Model } from '../../../core/model/schema.ts';
import { alongAxes, toFraction, toMetres, type Axis, type Box } from './box.ts';
import { mediumIn, sampleRelief, type Element, type Filling, type Ground, type Medium, type Relief } from './ground.ts';
import { fillingsOf } from './media.ts';
import { FACES } from './section.ts';

const CELLS = 128;

/** A mesh from a file. Curved elements are drawn straight between their corners. */
export class ImportedGround implements Ground {
  readonly box: Box;
  readonly relief: Relief;
  readonly columns: readonly [number, number] = [CELLS, CELLS];
  readonly isSolverMesh: boolean = true;

  private readonly model: Model;
  private readonly data: ImportedMesh;
  /** x, y, z of each vertex, in fractions of the box. */
  private readonly vertices: Float64Array;
  private readonly fillingOf: (element: number) => Filling;
  private locator?: MeshLocator;

  constructor(model: Model, data: ImportedMesh) {
    const { bounds, origin } = data;
    const box = (this.box = {
      min: alongAxes((axis) => bounds[axis][0]),
      size: alongAxes((axis) => bounds[axis][1] - bounds[axis][0]),
    });
    const { materials, materialOf } = importedMesh(model);
    const fillings = fillingsOf(model, box, materials);
    this.model = model;
    this.data = data;
    this.vertices = data.vertices.map((value, at) => toFraction(box, (at % 3) as Axis, origin[at % 3] + value));
    this.fillingOf = (element) => fillings[materialOf[element]];
    this.relief = sampleRelief(typeof model.terrain === 'object' ? this.columns : [1, 1], (x, y) => this.topAt(x, y));
  }

  *elementsAcross(axis: Axis, at: number): Iterable<Element> {
    const { corners, numbers } = this.data;
    for (let element = 0; element < numbers.length; element++) {
      let above = 0;
      for (let corner = 8 * element; corner < 8 * element + 8; corner++)
        above += Number(this.vertices[3 * corners[corner] + axis] > at);
      if (above % 8 !== 0)
        yield {
          corners: range(8).flatMap((corner) => this.cornerOf(element, corner)),
          filling: this.fillingOf(element),
        };
    }
  }

  mediumAtSurface(x: number, y: number): Medium {
    const locator = (this.locator ??= locatorOf(this.data));
    const [east, north] = [toMetres(this.box, 0, x), toMetres(this.box, 1, y)];
    const z = (locator.surfaceHeight(east, north) ?? 0) - 1e-4 * this.box.size[2];
    return mediumIn(this.fillingOf(locator.find([east, north, z]).at(0)?.element ?? 0), [
      x,
      y,
      toFraction(this.box, 2, z),
    ]);
  }

  surfaceEdges(): number[] {
    const { outerFaces, roles } = this.data;
    return [...outerFaces.filter((_, outer) => ROLES[roles[outer]] === 'top')].flatMap((face) =>
      FACES[face % 6].flatMap((corner, side, loop) =>
        [corner, loop[(side + 1) % 4]].flatMap((end) => this.cornerOf(Math.floor(face / 6), end)),
      ),
    );
  }

  private cornerOf(element: number, corner: number): number[] {
    const at = 3 * this.data.corners[8 * element + corner];
    return [this.vertices[at], this.vertices[at + 1], this.vertices[at + 2]];
  }

  private topAt(x: number, y: number): number {
    return toFraction(this.box, 2, groundHeight(this.model, toMetres(this.box, 0, x), toMetres(this.box, 1, y)));
  }
}

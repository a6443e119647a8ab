import { ROLES, type Role } from '../model/imported-mesh.ts';
import { add, cross, dot, type Vec3 } from '../model/vector.ts';
import { edgesOf, ElementShape, type Geometry } from './element-shape.ts';
import type { MeshLocator } from './locate.ts';
import { facePlace } from './topology.ts';

/** A face whose unit normal rises by less than this is upright; one that falls by more than the next is a floor. */
const UPRIGHT = 0.05;
const DOWNWARD = 0.7;
/** A side may stand this share of the mesh's width inside its hull, as one does that follows a meridian. */
const CONCAVITY = 0.01;
/** Normals are rounded to this, so that a curved side asks for the hull in few directions. */
const NORMAL_STEP = 0.004;

/** Tells the sides, bottom and top of a mesh from the walls of its cavities and cliffs, by their places alone. */
export class RoleGuesser {
  readonly #mesh: Geometry;
  readonly #shape: ElementShape;
  readonly #locator: () => MeshLocator;
  readonly #outline: () => readonly Vec3[];
  readonly #floor: number;
  readonly #reaches = new Map<string, number>();

  /** `outline` gives the vertices of the outer faces. A box needs neither that nor the locator. */
  constructor(mesh: Geometry, floor: number, locator: () => MeshLocator, outline: () => readonly Vec3[]) {
    this.#mesh = mesh;
    this.#shape = new ElementShape(mesh);
    this.#floor = floor;
    this.#locator = locator;
    this.#outline = outline;
  }

  /** `plane` is the face of the bounding box in which the face lies, counted from 1, or 0. */
  indexOf(face: number, plane: number): number {
    return ROLES.indexOf(plane === 0 ? this.#guess(face) : plane === 6 ? 'top' : plane === 5 ? 'bottom' : 'sides');
  }

  #guess(face: number): Role {
    const node = facePlace(face % 6);
    const element = Math.floor(face / 6);
    const shape = this.#shape.load(element);
    const tangents = shape.tangents(node);
    const [first, second] = [1, 2].map((turn): Vec3 => {
      const at = 3 * ((((face % 6) >> 1) + turn) % 3);
      return [tangents[at], tangents[at + 1], tangents[at + 2]];
    });
    const area = face & 1 ? cross(first, second) : cross(second, first);
    const length = Math.hypot(...area);
    const [centre, rise] = [shape.position(node), area[2] / length];
    const [shortest] = edgesOf(this.#mesh, element);
    if (rise > UPRIGHT) {
      const surface = this.#locator().surfaceHeight(centre[0], centre[1]) ?? -Infinity;
      return surface > centre[2] + shortest / 4 ? 'wall' : 'top';
    }
    if (rise < -DOWNWARD) return this.#isOverMesh(centre, Math.sqrt(length) / 2) ? 'wall' : 'bottom';
    const [x, y, z] = area.map((part) => NORMAL_STEP * Math.round(part / length / NORMAL_STEP));
    return dot([x, y, z], centre) >= this.#reach([x, y, z]) ? 'sides' : 'wall';
  }

  #isOverMesh(centre: Vec3, step: number): boolean {
    for (let drop = step; centre[2] - drop > this.#floor; drop += step) {
      if (this.#locator().find(add(centre, [0, 0, -drop])).length > 0) return true;
    }
    return false;
  }

  /** How far along a direction a face must lie to be on the hull. */
  #reach(direction: Vec3): number {
    let reach = this.#reaches.get(direction.join());
    if (reach === undefined) {
      let [least, most] = [Infinity, -Infinity];
      for (const point of this.#outline()) {
        least = Math.min(least, dot(direction, point));
        most = Math.max(most, dot(direction, point));
      }
      reach = most - CONCAVITY * (most - least);
      this.#reaches.set(direction.join(), reach);
    }
    return reach;
  }
}

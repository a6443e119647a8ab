import type { Mesh } from '../../mesh/mesh.ts';
import { type FieldPath, InputError } from '../../model/input-error.ts';
import type { Model, Position } from '../../model/schema.ts';
import { describePosition, figure } from '../../model/wording.ts';
import { Places, type Spot } from '../../solver/places.ts';
import type { SolidGround } from './ground.ts';
import { mapSide } from './sizing.ts';
import { placeOf } from './sources.ts';

/** A point may be this share of the map's side above the ground, and still be taken to lie on it. */
const SLACK = 1e-4;
/** More in the air over uneven ground, where a z may be that of a wave mesh, which cuts across hollows. */
const UNEVEN_SLACK = 1e-2;

/** Puts each point as far under the mesh's surface as it is under the model's solid ground. */
export class SolidPlaces extends Places {
  readonly #ground: SolidGround;

  constructor(model: Model, mesh: Mesh, ground: SolidGround) {
    super(model, mesh);
    this.#ground = ground;
  }

  isInWater(at: Position): boolean {
    const [x, y, z] = placeOf(this.#ground, at);
    return this.#depthOf(at) < 0 && z <= this.#ground.levelsAt(x, y)[1];
  }

  override find(at: Position, field: FieldPath): Spot {
    const depth = this.#depthOf(at);
    if (depth >= 0) return super.find({ x: at.x, y: at.y, depth }, field, 'solid');
    throw new InputError({
      field,
      message: `The point at ${describePosition(placeOf(this.#ground, at))} is ${figure(-depth)} m above the solid ground.`,
      remedy: 'Move it into the ground: neither air nor water keeps a displacement.',
    });
  }

  #depthOf(at: Position): number {
    const [x, y, z] = placeOf(this.#ground, at);
    const depth = this.#ground.topsAt(x, y)[0] - z;
    const slack = this.#ground.isPlain || z <= this.#ground.levelsAt(x, y)[1] ? SLACK : UNEVEN_SLACK;
    return depth < -slack * mapSide(this.model) ? depth : Math.max(depth, 0);
  }
}

import { overlapOf, type Shape, shapeOf } from './bodies.ts';
import { groundHeight, interfaceHeights, surfacesOf } from './ground.ts';
import { isFluid, type Material, type MaterialField } from './material.ts';
import { type MaterialSampler, materialSampler } from './material-sampler.ts';
import { withLastPlace } from './recent.ts';
import type { Model } from './schema.ts';
import type { MaterialSpec } from './schema/material.ts';
import { EVERYWHERE, type Extent, layerExtent } from './survey.ts';

/** What a model's ground is made of. Every field is defined everywhere: beyond the domain it repeats its edge. */
export interface GroundMaterials {
  /** Each layer with the bodies in it, for elements that follow that layer. One that is uniform has no `at`. */
  readonly layers: readonly MaterialField[];
  /** The solid layer at a position, or the nearest above or below it, for elements that follow no one layer. */
  readonly anywhere: MaterialField;
  readonly sea?: MaterialField;
}

interface PlacedBody {
  readonly shape: Shape;
  readonly sampler: MaterialSampler;
  readonly fromGround: boolean;
}

/** A material and the bodies in it, where its own top and base and the ground lie at the given heights. */
interface Filling {
  readonly typical: Material;
  readonly at?: (x: number, y: number, z: number, ground: number, top: number, base: number) => Material;
}

const placedBodies = new WeakMap<Model, readonly PlacedBody[]>();

/** The last first, since it wins. */
function bodiesOf(model: Model): readonly PlacedBody[] {
  const bodies =
    placedBodies.get(model) ??
    (model.bodies ?? []).toReversed().map((body) => ({
      shape: shapeOf(model, body),
      sampler: materialSampler(model, body),
      fromGround: body.gradient?.from === 'ground',
    }));
  placedBodies.set(model, bodies);
  return bodies;
}

function fillingOf(model: Model, spec: MaterialSpec, extent: Extent): Filling {
  const own = materialSampler(model, spec);
  const bodies = isFluid(spec) ? [] : bodiesOf(model).filter(({ shape }) => overlapOf(shape, model, extent));
  const entries = Object.entries(own.typical).filter(([, value]) => value !== undefined);
  const typical = Object.fromEntries(entries) as unknown as Material;
  if (!own.varies && bodies.length === 0) return { typical };
  const fromGround = spec.gradient?.from === 'ground';
  return {
    typical,
    at(x, y, z, ground, top, base) {
      for (const body of bodies) {
        const depth = body.shape.depthWithin(x, y, z, ground);
        if (depth >= 0) return body.sampler.at(x, y, z, ground, body.fromGround ? Math.max(ground - z, 0) : depth);
      }
      // The mesh's interfaces stray a little from the ideal ones, and a gradient must not run on past them.
      return own.at(x, y, z, ground, (fromGround ? ground : top) - Math.min(Math.max(z, base), top));
    },
  };
}

/** A field that sees only points of the domain. */
function fieldOf({ domain }: Model, typical: Material, at: NonNullable<MaterialField['at']>): MaterialField {
  const [[west, east], [south, north], floor] = [domain.x, domain.y, -domain.depth];
  return {
    ...typical,
    at: (x, y, z) => at(Math.min(Math.max(x, west), east), Math.min(Math.max(y, south), north), Math.max(z, floor)),
  };
}

/** A material that is not a layer, such as a region of a mesh, with the bodies in it. Its top is the ground. */
export function materialField(model: Model, spec: MaterialSpec): MaterialField {
  const { typical, at } = fillingOf(model, spec, EVERYWHERE);
  if (!at) return typical;
  const groundAt = withLastPlace((x, y) => groundHeight(model, x, y));
  return fieldOf(model, typical, (x, y, z) => {
    const ground = groundAt(x, y);
    return at(x, y, z, ground, ground, -Infinity);
  });
}

export function groundMaterials(model: Model): GroundMaterials {
  const fillings = model.layers.map((layer, index) => fillingOf(model, layer, layerExtent(model, index) ?? EVERYWHERE));
  const isLevel = surfacesOf(model).every(({ surface }) => typeof surface === 'number');
  const level = isLevel ? interfaceHeights(model, 0, 0) : undefined;
  const heightsAt = level ? (): number[] => level : withLastPlace((x, y) => interfaceHeights(model, x, y));
  const within = (layer: number, x: number, y: number, z: number, heights: readonly number[]): Material =>
    fillings[layer].at?.(x, y, z, heights[0], heights[layer], heights[layer + 1]) ?? fillings[layer].typical;
  const layers = fillings.map(({ typical, at }, layer) =>
    at ? fieldOf(model, typical, (x, y, z) => within(layer, x, y, z, heightsAt(x, y))) : typical,
  );

  const solids = model.layers.flatMap((layer, index) => (isFluid(layer) ? [] : [index]));
  const [first = 0] = solids;
  const anywhere =
    solids.length < 2
      ? layers[first]
      : fieldOf(model, fillings[first].typical, (x, y, z) => {
          const heights = heightsAt(x, y);
          let [nearest, gap] = [first, Infinity];
          for (const layer of solids) {
            const distance = Math.max(z - heights[layer], heights[layer + 1] - z, 0);
            if (distance < gap && heights[layer] > heights[layer + 1]) [nearest, gap] = [layer, distance];
            if (gap === 0) break;
          }
          return within(nearest, x, y, z, heights);
        });
  const { sea } = model;
  return { layers, anywhere, ...(sea && { sea: { vp: sea.vp, vs: 0, rho: sea.rho } }) };
}

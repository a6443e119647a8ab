import { BODY_SHAPES } from '../bodies.ts';
import { atMostOne, exactlyOne, rangeProblems } from './common.ts';
import type { FieldPath, Problem } from '../input-error.ts';
import { isFluid } from '../material.ts';
import type { Body } from '../schema.ts';

/** Faults in what a body says of its shape. */
export function* bodyProblems(body: Body, field: FieldPath): Generator<Problem> {
  yield* (body.volume === undefined ? exactlyOne : atMostOne)(body, BODY_SHAPES, field);
  if (isFluid(body)) {
    yield {
      field: [...field, body.volume === undefined ? 'vs' : 'volume'],
      message: 'A body cannot be a fluid, because the elements do not follow its outline.',
      remedy: 'Give a vs above 0. For a lake or a pocket of melt, use sea, or a fluid layer that pinches out.',
    };
  }
  if (body.ellipsoid) yield* atMostOne(body.ellipsoid.at, ['depth', 'z'], [...field, 'ellipsoid', 'at']);
  for (const key of ['cylinder', 'box'] as const) {
    const shape = body[key];
    if (!shape) continue;
    yield* atMostOne(shape, ['depth', 'z'], [...field, key]);
    yield* rangeProblems({ depth: shape.depth, z: shape.z }, [...field, key]);
  }
  if (body.box) yield* rangeProblems({ x: body.box.x, y: body.box.y }, [...field, 'box']);
}

import type { Model } from './schema.ts';
import { hasPlaneWave } from './sources.ts';

export type Boundaries = Required<NonNullable<Model['boundaries']>>;

/** The model's boundaries, with the defaults filled in. */
export function boundariesOf({ boundaries, sources }: Model): Boundaries {
  return {
    sides: boundaries?.sides ?? (hasPlaneWave({ sources }) ? 'periodic' : 'sponge'),
    bottom: boundaries?.bottom ?? 'sponge',
    top: boundaries?.top ?? 'free',
  };
}

/** A sponge has Stacey faces behind it. */
export function absorbs(boundary: Boundaries['sides']): boolean {
  return boundary === 'sponge' || boundary === 'stacey';
}

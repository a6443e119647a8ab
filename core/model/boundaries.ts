import type { Model } from './schema.ts';
import { hasPlaneWave } from './sources.ts';

export type Boundaries = Required<Pick<NonNullable<Model['boundaries']>, 'sides' | 'bottom' | 'top'>>;

/** The model's boundaries, with the defaults filled in. */
export function boundariesOf({ boundaries, sources }: Model): Boundaries {
  // Under a rising wave Stacey's floor is exact at every frequency, which no sponge is.
  const rises = hasPlaneWave({ sources });
  return {
    sides: boundaries?.sides ?? (rises ? 'periodic' : 'sponge'),
    bottom: boundaries?.bottom ?? (rises ? 'stacey' : 'sponge'),
    top: boundaries?.top ?? 'free',
  };
}

/** A sponge has Stacey faces behind it. */
export function absorbs(boundary: Boundaries['sides']): boolean {
  return boundary === 'sponge' || boundary === 'stacey';
}

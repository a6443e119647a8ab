import { SvelteMap } from 'svelte/reactivity';
import type { StaticMapName } from '../../../core/exports/response/maps.ts';
import type { DisplacementColour } from '../../../core/exports/response/static-figures.ts';
import type { Model } from '../../../core/model/schema.ts';
import type { Look } from '../../../core/model/schema/responses.ts';

/** Sentinel-1 going north, at the middle of its swath and in middle latitudes. */
export const USUAL_LOOK: Look = { azimuth: 78, incidence: 39, wavelength: 0.0555 };

/** What is shown of a solve. It carries over from one to the next. */
export const choices = $state<{ map: StaticMapName; colour: DisplacementColour; frequency?: number }>({
  map: 'displacement',
  colour: 'up',
});

/** By the look that the model itself gives, so that an edit of the model is not hidden by an earlier choice. */
const chosenLooks = new SvelteMap<string | undefined, Look>();

export function lookFor(model: Model): Look {
  return chosenLooks.get(JSON.stringify(model.static?.look)) ?? model.static?.look ?? USUAL_LOOK;
}

export function chooseLook(model: Model, look: Look): void {
  chosenLooks.set(JSON.stringify(model.static?.look), look);
}

import { markers } from './markers.ts';
import type { Part, Uniforms } from './part.ts';
import { sea } from './sea.ts';
import { slices, walls } from './sections.ts';
import { terrain } from './terrain.ts';
import { volume } from './volume.ts';

/** Everything in the 3-D view. To show a new kind of thing, write its part and list it here. */
export const PART_MAKERS: readonly ((shared: Uniforms) => Part[])[] = [terrain, sea, walls, slices, volume, markers];

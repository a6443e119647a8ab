import { z } from 'zod';
import { positive } from './common.ts';

export const MOST_FREQUENCIES = 200;

export const look = z.strictObject({
  azimuth: z
    .number()
    .describe('Degrees clockwise from north: the way that the radar looks, from itself to the ground.'),
  incidence: z.number().min(0).max(90).describe('Degrees from the vertical, at the ground.'),
  wavelength: positive.default(0.0555).describe('Of the radar, m; by default that of Sentinel-1.'),
});

export const staticSettings = z.strictObject({
  look: look.optional().describe('Asks for the displacement along this line of sight, and its fringes.'),
  refinement: z
    .number()
    .min(0.25)
    .max(8)
    .optional()
    .describe('Divides the sizes of the elements that accuracy gives; 1 by default.'),
});

export const harmonicSettings = z.strictObject({
  frequencies: z
    .array(positive)
    .min(1)
    .max(MOST_FREQUENCIES)
    .optional()
    .describe('Hz, each at most the model’s frequency; by default eight, evenly spaced up to that.'),
});

export type Look = z.output<typeof look>;

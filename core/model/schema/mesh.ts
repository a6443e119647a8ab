import { z } from 'zod';
import { count, positive } from './common.ts';
import { materialFields } from './ground.ts';

const elementRange = z.tuple([count, count]);

export const mesh = z.strictObject({
  degree: z.int().min(2).max(7).optional().describe('Polynomial degree of the elements; 4 by default.'),
  pointsPerWavelength: positive.optional().describe('Overrides the number that accuracy gives.'),
  elementSize: positive.optional().describe('Longest element edge in metres, in place of pointsPerWavelength.'),
  columns: z.tuple([count, count]).optional().describe('Elements along x and y.'),
  regions: z
    .array(z.strictObject({ x: elementRange, y: elementRange, z: elementRange, ...materialFields }))
    .optional()
    .describe('Materials for ranges of elements, counted from 1 at the west, south and bottom. Later ones win.'),
});

const boundary = z.enum(['stacey', 'free']);

export const boundaries = z.strictObject({
  sides: boundary.optional().describe('Absorbing by default.'),
  bottom: boundary.optional().describe('Absorbing by default.'),
  top: boundary.optional().describe('Free by default.'),
});

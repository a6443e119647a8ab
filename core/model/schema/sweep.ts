import { z } from 'zod';
import { areaFields, count, position, positive } from './common.ts';

const path = z.string().min(1);

const shots = z.union([
  z.enum(['each']),
  z.strictObject({
    line: z
      .strictObject({ from: position, to: position, count })
      .optional()
      .describe('With no depth or z, the source keeps its own.'),
    grid: z.strictObject({ ...areaFields, count: z.tuple([count, count]) }).optional(),
  }),
]);

export const sweepEntry = z.strictObject({
  shots: shots
    .optional()
    .describe('One run a shot: each of the sources alone, or the sources moved from place to place.'),
  moving: z.array(z.string().min(1)).optional().describe('The names of the receivers that move with the shot.'),
  parameter: z
    .union([path, z.array(path).min(1)])
    .optional()
    .describe('The path of a value, such as layers.0.vs or layers.Soil.vs; or several that change together.'),
  values: z
    .array(z.unknown())
    .min(1)
    .optional()
    .describe('What the parameter takes; for several, a list for each run.'),
  from: z.number().optional().describe('The first of a range, in place of values.'),
  to: z.number().optional(),
  count: count.optional().describe('How many values the range has, ends included.'),
  step: positive.optional().describe('Between the values of the range, in place of count.'),
  scale: z.enum(['linear', 'log']).optional().describe('log spaces the range by even ratios.'),
  seeds: z
    .union([count, z.array(z.int32()).min(1)])
    .optional()
    .describe('Seeds of the random heterogeneity: how many, from 1, or a list.'),
});

export type SweepEntry = z.output<typeof sweepEntry>;

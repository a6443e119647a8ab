import { z } from 'zod';
import { areaFields, count, placeFields, position, positive, range } from './common.ts';

export const MOTIONS = ['displacement', 'velocity', 'acceleration'] as const;
/** What `record` may list. */
export const STATION_QUANTITIES = [...MOTIONS, 'pressure', 'strain', 'rotation'] as const;
/** The strain rate along a fibre is what its channels record, unasked. */
export const QUANTITIES = [...STATION_QUANTITIES, 'strainRate'] as const;

export const record = z.array(z.enum(STATION_QUANTITIES)).min(1);

export const fibre = z.strictObject({
  path: z
    .array(position)
    .min(2)
    .describe('The cable’s corners. Between two depths it follows the ground; where an end gives z, it is straight.'),
  spacing: positive.describe('Metres of cable between channels.'),
  gauge: positive.optional().describe('The length of cable that a channel averages over, m; the spacing by default.'),
});

export const receiver = z.strictObject({
  network: z.string().min(1).default('XX'),
  name: z.string().min(1).describe('The station code; for a group or a fibre, the prefix of numbered codes.'),
  at: position.optional(),
  line: z.strictObject({ from: position, to: position, count }).optional(),
  grid: z.strictObject({ ...areaFields, count: z.tuple([count, count]), depth: z.number().default(0) }).optional(),
  borehole: z.strictObject({ ...placeFields, depth: range, count }).optional(),
  fibre: fibre.optional(),
  record: record.optional().describe('In place of the model’s list; for a fibre, beside its strain rate.'),
});

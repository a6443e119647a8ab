import { z } from 'zod';
import { fileName, position, positive } from './common.ts';

const gives = z
  .enum(['rate', 'amplitude'])
  .optional()
  .describe('Whether the shape is the moment or force itself (peak 1) or its rate (area 1).');

const centre = z.number().optional().describe('Seconds; by default late enough for the pulse to begin at rest.');
const sigma = positive.optional().describe('Standard deviation in seconds; by default it fills the band.');
const onset = z.number().optional().describe('Seconds; 0 by default.');

export const pulse = z
  .discriminatedUnion('shape', [
    z.strictObject({ shape: z.literal('gaussian'), sigma, centre, gives }),
    z.strictObject({ shape: z.literal('step'), sigma, centre }),
    z.strictObject({
      shape: z.literal('ricker'),
      frequency: positive.optional().describe('Peak frequency, Hz.'),
      centre,
      gives,
    }),
    z.strictObject({
      shape: z.literal('brune'),
      frequency: positive.optional().describe('Corner frequency, Hz.'),
      onset,
      gives,
    }),
    z.strictObject({
      shape: z.literal('samples'),
      interval: positive.optional().describe('Seconds between values.'),
      values: z.array(z.number()).min(2).optional(),
      file: fileName.optional().describe('One value a line, or time and value, in place of values.'),
      onset,
      gives,
    }),
  ])
  .meta({ id: 'pulse' });

const component = z.number().default(0);

export const source = z.strictObject({
  name: z.string().optional(),
  at: position,
  mechanism: z
    .strictObject({
      strike: z.number().describe('Degrees clockwise from north.'),
      dip: z.number().min(0).max(90).describe('Degrees down from horizontal, to the right of the strike.'),
      rake: z.number().describe('Degrees anticlockwise from the strike, in the fault plane.'),
      moment: positive.optional().describe('Scalar moment, N·m.'),
      magnitude: z.number().optional().describe('Moment magnitude, in place of moment.'),
    })
    .optional(),
  tensor: z
    .strictObject({ xx: component, yy: component, zz: component, xy: component, xz: component, yz: component })
    .optional()
    .describe('Moment tensor in N·m; x east, y north, z up.'),
  force: z.strictObject({ x: component, y: component, z: component }).optional().describe('Force in N; z up.'),
  pulse: pulse.default({ shape: 'gaussian' }),
});

import { z } from 'zod';
import { fileName, position, positive } from './common.ts';
import { MOTIONS } from './receivers.ts';

const gives = z
  .enum(['rate', 'amplitude'])
  .optional()
  .describe('Whether the shape is the moment or force itself (peak 1) or its rate (area 1).');

const centre = z.number().optional().describe('Seconds; by default late enough for the pulse to begin at rest.');
const sigma = positive.optional().describe('Standard deviation in seconds; by default it fills the band.');
const onset = z.number().optional().describe('Seconds; 0 by default.');
const duration = positive.optional().describe('Seconds from beginning to end.');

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
    z.strictObject({ shape: z.literal('cosine'), duration, onset, gives }),
    z.strictObject({ shape: z.literal('triangle'), duration, onset, gives }),
    z.strictObject({ shape: z.literal('boxcar'), duration, onset, gives }),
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

const orientation = {
  strike: z.number().describe('Degrees clockwise from north.'),
  dip: z.number().min(0).max(90).describe('Degrees down from horizontal, to the right of the strike.'),
  rake: z.number().describe('Degrees anticlockwise from the strike, in the fault plane.'),
};

const size = {
  moment: positive.optional().describe('Scalar moment, N·m.'),
  magnitude: z.number().optional().describe('Moment magnitude, in place of moment.'),
};

const share = z.number().min(0).max(1).default(0.5);
const riseTime = positive.optional().describe('Seconds that a point takes to slip; it sets the width of the pulse.');

export const fault = z.strictObject({
  ...orientation,
  length: positive.describe('Metres along the strike.'),
  width: positive.describe('Metres down the dip.'),
  slip: positive.optional().describe('Metres, everywhere on the fault; in place of moment or magnitude.'),
  ...size,
  hypocentre: z
    .strictObject({ along: share, down: share })
    .optional()
    .describe('Shares of the length, in the direction of the strike, and of the width; the middle by default.'),
  ruptureSpeed: positive.optional().describe('m/s; 0.8 of vs at the hypocentre by default.'),
  riseTime,
  spacing: positive.optional().describe('Metres between subfaults; by default close enough for the frequency.'),
});

export const subfault = z.strictObject({
  at: position,
  ...orientation,
  moment: z.number().min(0).optional().describe('N·m, in place of slip and area.'),
  slip: z.number().optional().describe('Metres; by default the area under slipRate.'),
  opening: z.number().optional().describe('Metres by which the walls part.'),
  area: positive.optional().describe('m².'),
  rigidity: positive.optional().describe('Pa; that of the ground there by default.'),
  onset: z.number().optional().describe('Seconds by which the pulse is delayed, or the time of the first slip rate.'),
  riseTime,
  slipRate: z.array(z.number()).min(2).optional().describe('m/s, in place of the pulse.'),
  interval: positive.optional().describe('Seconds between slip rates.'),
});

export const subfaults = z.strictObject({
  list: z.array(subfault).min(1).optional(),
  file: fileName.optional().describe('A table with a row for each subfault, in place of list.'),
  data: (z.never() as z.ZodType<readonly z.output<typeof subfault>[]>).optional(),
});

export const planeWave = z.strictObject({
  wave: z.enum(['S', 'P']).default('S'),
  polarisation: z.number().optional().describe('For S, the azimuth of the motion in degrees; 90 (east) by default.'),
  motion: z
    .enum(['incident', 'outcrop'])
    .describe('Whether the pulse is the rising wave, or the motion of bare bedrock, which is twice that.'),
  quantity: z.enum(MOTIONS).default('velocity').describe('What the pulse is.'),
  amplitude: z.number().default(1).describe('The factor on the pulse, in m, m/s or m/s².'),
});

export const source = z.strictObject({
  name: z.string().optional(),
  at: position.optional().describe('The point, or the middle of a fault’s top edge. Other sources have none.'),
  mechanism: z.strictObject({ ...orientation, ...size }).optional(),
  tensor: z
    .strictObject({ xx: component, yy: component, zz: component, xy: component, xz: component, yz: component })
    .optional()
    .describe('Moment tensor in N·m; x east, y north, z up.'),
  force: z.strictObject({ x: component, y: component, z: component }).optional().describe('Force in N; z up.'),
  pressure: z.number().optional().describe('In water: the pressure 1 m away, Pa.'),
  inflation: z.number().optional().describe('The volume that a small round chamber in the ground gains, m³.'),
  fault: fault.optional().describe('A rectangle of even slip. The pulse is its slip rate.'),
  subfaults: subfaults.optional(),
  planeWave: planeWave.optional().describe('A wave that rises through the floor.'),
  pulse: pulse.optional().describe('A Ricker wavelet by default for a pressure or a plane wave; otherwise a Gaussian.'),
});

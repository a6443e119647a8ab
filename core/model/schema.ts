import { z } from 'zod';

// The app's content security policy forbids the code generation that zod would otherwise try.
z.config({ jitless: true });

const positive = z.number().positive();
const count = z.int().positive();
const range = z.tuple([z.number(), z.number()]);

const position = z
  .strictObject({
    x: z.number().describe('Metres east.'),
    y: z.number().describe('Metres north.'),
    depth: z.number().optional().describe('Metres below the ground surface; 0 if neither this nor z is given.'),
    z: z.number().optional().describe('Height in metres, positive up, in place of depth.'),
  })
  .meta({ id: 'position' });

const heightGrid = z.strictObject({
  x: range.describe('x of the first and last columns.'),
  y: range.describe('y of the first and last rows.'),
  heights: z.array(z.array(z.number()).min(2)).min(2).describe('z in metres: rows south to north, each west to east.'),
});

const hill = z.strictObject({
  x: z.number(),
  y: z.number(),
  height: z.number().describe('Metres; negative for a hollow.'),
  width: positive.describe('Standard deviation of the Gaussian, in metres.'),
});

const fileName = z.string().min(1).describe('A path, relative to the model file.');

const surface = z
  .union([
    z.number().describe('A level plane at this z.'),
    heightGrid,
    z.strictObject({ base: z.number().default(0), hills: z.array(hill) }),
    z.strictObject({ file: fileName }),
  ])
  .meta({ id: 'surface' });

const materialFields = {
  vp: positive.describe('P speed, m/s.'),
  vs: positive.describe('S speed, m/s.'),
  rho: positive.describe('Density, kg/m³.'),
};

const layer = z.strictObject({
  name: z.string().optional(),
  thickness: positive.optional().describe('Metres below the top of the layer. The last layer has none.'),
  bottom: surface.optional().describe('The base of the layer, in place of thickness.'),
  ...materialFields,
  elements: count.optional().describe('Elements from top to base, overriding the automatic mesh.'),
});

const gives = z
  .enum(['rate', 'amplitude'])
  .optional()
  .describe('Whether the shape is the moment or force itself (peak 1) or its rate (area 1).');

const centre = z.number().optional().describe('Seconds; by default late enough for the pulse to begin at rest.');
const sigma = positive.optional().describe('Standard deviation in seconds; by default it fills the band.');
const onset = z.number().optional().describe('Seconds; 0 by default.');

const pulse = z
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

const source = z.strictObject({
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

const receiver = z.strictObject({
  network: z.string().min(1).default('XX'),
  name: z.string().min(1).describe('The station code; for a line, grid or borehole, the prefix of numbered codes.'),
  at: position.optional(),
  line: z.strictObject({ from: position, to: position, count }).optional(),
  grid: z.strictObject({ x: range, y: range, count: z.tuple([count, count]), depth: z.number().default(0) }).optional(),
  borehole: z.strictObject({ x: z.number(), y: z.number(), depth: range, count }).optional(),
});

const elementRange = z.tuple([count, count]);

const mesh = z.strictObject({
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

export const QUANTITIES = ['displacement', 'velocity', 'acceleration'] as const;

/** The shape of a model file. Rules that span several fields are in `validate.ts`. */
export const modelSchema = z.strictObject({
  lobatto: z.literal(1).describe('The version of the file format.'),
  name: z.string().default('Untitled'),
  description: z.string().optional(),
  domain: z.strictObject({
    x: range.describe('West and east edges, m.'),
    y: range.describe('South and north edges, m.'),
    depth: z.number().describe('The flat floor lies at z = −depth, m.'),
    utmZone: z.int().min(-60).max(60).optional().describe('Says that x and y are UTM metres; negative is south.'),
  }),
  terrain: surface.optional().describe('The ground surface; level at z = 0 by default.'),
  frequency: positive.describe('The highest frequency that the mesh must carry, Hz.'),
  duration: positive.describe('Length of the traces, s.'),
  accuracy: z.enum(['draft', 'standard', 'fine']).default('standard'),
  layers: z.array(layer).min(1).describe('From the top down.'),
  sources: z.array(source).min(1),
  receivers: z.array(receiver).default([]),
  record: z.array(z.enum(QUANTITIES)).min(1).default(['velocity']),
  boundaries: z
    .strictObject({
      sides: boundary.optional().describe('Absorbing by default.'),
      bottom: boundary.optional().describe('Absorbing by default.'),
      top: boundary.optional().describe('Free by default.'),
    })
    .optional(),
  mesh: mesh.optional(),
  time: z
    .strictObject({
      step: positive.optional().describe('Seconds; overrides the automatic step.'),
      start: z.number().optional().describe('Time of the first step and sample, s; 0 by default.'),
      sampleEvery: count.optional().describe('Steps between recorded samples; 1 by default.'),
    })
    .optional(),
});

/** Plain, validated data in SI units: what every importer makes, the editor edits and a run freezes. */
export type Model = z.output<typeof modelSchema>;
export type ModelInput = z.input<typeof modelSchema>;
export type Position = z.output<typeof position>;
export type Surface = z.output<typeof surface>;
export type HeightGrid = z.output<typeof heightGrid>;
export type Layer = z.output<typeof layer>;
export type Pulse = z.output<typeof pulse>;
export type Source = z.output<typeof source>;
export type Receiver = z.output<typeof receiver>;
export type Quantity = (typeof QUANTITIES)[number];

/** The bytes of the files that a model names, by the path written in the model. */
export type ModelFiles = ReadonlyMap<string, Uint8Array>;

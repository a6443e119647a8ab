import { z } from 'zod';
import { count, fileName, positive, range } from './common.ts';

export const domain = z.strictObject({
  x: range.describe('West and east edges, m.'),
  y: range.describe('South and north edges, m.'),
  depth: z.number().describe('The flat floor lies at z = −depth, m.'),
  utmZone: z.int().min(-60).max(60).optional().describe('Says that x and y are UTM metres; negative is south.'),
});

export const heightGrid = z.strictObject({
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

export const surface = z
  .union([
    z.number().describe('A level plane at this z.'),
    heightGrid,
    z.strictObject({ base: z.number().default(0), hills: z.array(hill) }),
    z.strictObject({ file: fileName }),
  ])
  .meta({ id: 'surface' });

export const materialFields = {
  vp: positive.describe('P speed, m/s.'),
  vs: positive.describe('S speed, m/s.'),
  rho: positive.describe('Density, kg/m³.'),
};

export const layer = z.strictObject({
  name: z.string().optional(),
  thickness: positive.optional().describe('Metres below the top of the layer. The last layer has none.'),
  bottom: surface.optional().describe('The base of the layer, in place of thickness.'),
  ...materialFields,
  elements: count.optional().describe('Elements from top to base, overriding the automatic mesh.'),
});

/** The keys of a model that say what the ground is made of. */
export const groundFields = {
  layers: z.array(layer).min(1).describe('From the top down.'),
};

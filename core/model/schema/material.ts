import { z } from 'zod';
import { derived, positive } from './common.ts';

const quality = z.number().min(1);

/** c11, c12 … c16, c22 … c66: the upper triangle by rows. */
export const STIFFNESS_KEYS = [1, 2, 3, 4, 5, 6].flatMap((row, index, all) =>
  all.slice(index).map((column) => `c${row}${column}`),
);

const stiffness = z
  .union([
    z.array(z.number()).length(STIFFNESS_KEYS.length).readonly(),
    z
      .strictObject(Object.fromEntries(STIFFNESS_KEYS.map((key) => [key, z.number().optional()])))
      .transform((constants): readonly number[] => STIFFNESS_KEYS.map((key) => constants[key] ?? 0)),
  ])
  .describe(
    'The 21 elastic constants in Pa, as the upper triangle by rows or by name. 1 to 6 are xx, yy, zz, yz, xz, xy.',
  )
  .meta({ id: 'stiffness' });

const thomsen = z
  .strictObject({
    epsilon: z.number().default(0),
    delta: z.number().default(0),
    gamma: z.number().default(0),
    tilt: z.number().min(-180).max(180).default(0).describe('Degrees of the axis of symmetry from the vertical.'),
    azimuth: z.number().default(0).describe('Where the upper end of the axis leans, in degrees clockwise from north.'),
  })
  .describe('Transverse isotropy. vp and vs are the speeds along its axis.')
  .meta({ id: 'thomsen' });

const rate = z.number().optional();

const gradient = z
  .strictObject({
    vp: rate,
    vs: rate,
    rho: rate,
    qp: rate,
    qs: rate,
    exponent: positive.max(4).optional().describe('The power of the depth; 1 by default.'),
    from: z.enum(['top', 'ground']).optional().describe('Where depth is 0; the top of the layer or body by default.'),
  })
  .describe('What each value gains for a metre of depth.')
  .meta({ id: 'gradient' });

const heterogeneity = z
  .strictObject({
    sigma: z.number().min(0).max(0.25).describe('Standard deviation of the speeds, as a fraction of them.'),
    length: positive.describe('Correlation length, m.'),
    verticalLength: positive.optional().describe('Correlation length along z, m, if it differs.'),
    hurst: z.number().min(0.01).max(1).default(0.3).describe('The smaller, the rougher; 0.5 is exponential.'),
    density: z.number().min(0).max(1).default(0.8).describe('The fractional change of rho over that of the speeds.'),
    shortest: positive.optional().describe('The shortest wavelength kept, m; half the shortest S wave by default.'),
    seed: z.int32().default(1),
  })
  .describe('Random von Kármán fluctuations.')
  .meta({ id: 'heterogeneity' });

/** The keys of a layer, a body or a region of a mesh that say what it is made of. */
export const materialFields = {
  vp: derived(positive).describe('P speed, m/s.'),
  vs: derived(z.number().min(0)).describe('S speed, m/s; 0 for a fluid.'),
  rho: derived(positive).describe('Density, kg/m³.'),
  qp: quality.optional().describe('Quality factor of P waves. Without it or qKappa, only shear loses energy.'),
  qs: quality.optional().describe('Quality factor of S waves.'),
  qKappa: quality.optional().describe('Quality factor in bulk, in place of qp.'),
  qMu: quality.optional().describe('Quality factor in shear, which is the same as qs.'),
  thomsen: thomsen.optional(),
  stiffness: stiffness.optional(),
  gradient: gradient.optional(),
  volume: z.string().min(1).optional().describe('The name of a gridded model, which then gives vp, vs and rho.'),
  heterogeneity: heterogeneity.optional(),
};

/** A material as a model gives it. */
export type MaterialSpec = z.output<z.ZodObject<typeof materialFields>>;
export type Thomsen = z.output<typeof thomsen>;
export type Gradient = z.output<typeof gradient>;
export type Heterogeneity = z.output<typeof heterogeneity>;

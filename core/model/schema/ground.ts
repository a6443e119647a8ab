import { z } from 'zod';
import type { VolumeData } from '../volume.ts';
import {
  areaFields,
  bulkData,
  coordinates,
  count,
  fileName,
  fileZone,
  latitude,
  longitude,
  placeFields,
  position,
  positive,
  range,
} from './common.ts';
import { materialFields } from './material.ts';

export { materialFields };

export const domain = z.strictObject({
  ...areaFields,
  depth: z.number().describe('The flat floor lies at z = −depth, m.'),
  origin: z
    .strictObject({ latitude, longitude })
    .optional()
    .describe('Where x and y are 0; by default the middle of a domain that is given in degrees.'),
  utmZone: z.int().min(-60).max(60).optional().describe('Says that x and y are UTM metres; negative is south.'),
  north: z
    .enum(['geographic', 'grid'])
    .optional()
    .describe('The north of azimuths and components; grid with utmZone, and otherwise geographic, by default.'),
});

export const heightGrid = z.strictObject({
  ...areaFields,
  heights: z.array(z.array(z.number()).min(2)).min(2).describe('z in metres: rows south to north, each west to east.'),
});

const hill = z.strictObject({
  ...placeFields,
  height: z.number().describe('Metres; negative for a hollow.'),
  width: positive.describe('Standard deviation of the Gaussian, in metres.'),
});

export const surfaceFile = z.strictObject({
  file: fileName,
  coordinates,
  utmZone: fileZone,
  variable: z.string().optional().describe('Which grid to take from a netCDF file that holds several.'),
  scale: z.number().optional().describe('Turns the file’s values into z in metres: −1000 for depths in km.'),
  fill: z.number().optional().describe('The z of cells that have no data; by default that of their neighbours.'),
});

export const surface = z
  .union([
    z.number().describe('A level plane at this z.'),
    heightGrid,
    z.strictObject({ base: z.number().default(0), hills: z.array(hill) }),
    surfaceFile,
  ])
  .meta({ id: 'surface' });

export const layer = z.strictObject({
  name: z.string().optional(),
  thickness: positive.optional().describe('Metres below the top of the layer. The last layer has none.'),
  bottom: surface.optional().describe('The base of the layer, in place of thickness.'),
  ...materialFields,
  elements: count.optional().describe('Elements from top to base, overriding the automatic mesh.'),
});

const azimuth = z.number().default(0).describe('Of the first radius, in degrees clockwise from north.');

const verticalFields = {
  depth: range.optional().describe('Of the top and the base, in metres below the ground.'),
  z: range.optional().describe('Of the base and the top, in place of depth.'),
};

export const body = z.strictObject({
  name: z.string().optional(),
  basin: z.strictObject({ bottom: surface }).optional().describe('All between the ground and a surface.'),
  bowl: z
    .strictObject({
      ...placeFields,
      radii: z.tuple([positive, positive]).describe('Metres along the azimuth and across it.'),
      depth: positive.describe('Metres below the ground, at the middle.'),
      azimuth,
    })
    .optional()
    .describe('A basin that is half an ellipsoid.'),
  ellipsoid: z
    .strictObject({
      at: position,
      radii: z.tuple([positive, positive, positive]).describe('Metres along the azimuth, across it and up.'),
      azimuth,
    })
    .optional()
    .describe('A lens or a sphere.'),
  cylinder: z
    .strictObject({ ...placeFields, radius: positive, ...verticalFields })
    .optional()
    .describe('Upright.'),
  box: z.strictObject({ ...areaFields, ...verticalFields }).optional(),
  ...materialFields,
});

export const volume = z.strictObject({
  name: z.string().min(1).describe('By which a layer, a body or a region of the mesh takes its values.'),
  file: fileName,
  coordinates,
  vertical: z.enum(['z', 'depth']).optional().describe('The third axis; by default what the heading says, or else z.'),
  datum: z.number().optional().describe('The z from which the file’s depths are measured, in place of the ground.'),
  data: bulkData<VolumeData>(),
});

const sea = z.strictObject({
  level: z.number().default(0).describe('The z of the water’s surface, m.'),
  vp: positive.default(1500).describe('Speed of sound, m/s.'),
  rho: positive.default(1025).describe('Density, kg/m³.'),
});

const attenuation = z.strictObject({
  reference: positive.optional().describe('The frequency at which the speeds hold, Hz; 1 by default.'),
  band: z
    .tuple([positive, positive])
    .optional()
    .describe('Where Q is flat, Hz; by default from frequency and duration.'),
  solids: z.int().min(1).max(5).optional().describe('The number of standard linear solids; 3 by default.'),
  fit: z
    .enum(['flat', 'specfem', 'specfem-unscaled', 'none'])
    .optional()
    .describe('flat by default. specfem repeats SPECFEM3D’s fit, and none runs the model as elastic.'),
  qsPerVs: positive.optional().describe('Gives solids that have no Q of their own a qs of this times vs in m/s.'),
  qpPerQs: positive.optional().describe('Gives solids that have only a qs a qp of this times it.'),
});

/** The keys of a model that say what the ground is made of. */
export const groundFields = {
  sea: sea.optional().describe('Water over all the terrain that lies below its level.'),
  layers: z.array(layer).min(1).describe('From the top down.'),
  bodies: z.array(body).optional().describe('Other solids within the layers. Later ones win.'),
  volumes: z.array(volume).optional().describe('Gridded 3-D models.'),
  minimumVs: positive.optional().describe('Slower solids are raised to this S speed, m/s.'),
  attenuation: attenuation.optional(),
};

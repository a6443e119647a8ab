import { z } from 'zod';
import type { ImportedMesh } from '../imported-mesh.ts';
import { bulkData, count, fileName, position, positive, range } from './common.ts';
import { materialFields } from './ground.ts';

const elementRange = z.tuple([count, count]);

export const mesh = z.strictObject({
  file: fileName
    .optional()
    .describe('A mesh of hexahedra: Gmsh’s .msh, or the mesh_file of a SPECFEM3D external mesh.'),
  scale: positive.optional().describe('Metres in the file’s unit of length; 1 by default.'),
  groups: z
    .array(
      z.strictObject({
        group: z.union([z.string().min(1), z.int()]).describe('The name or number of a physical volume or a material.'),
        ...materialFields,
      }),
    )
    .optional()
    .describe('Materials for the file’s groups of elements. The others take theirs from the layers, by position.'),
  data: bulkData<ImportedMesh>(),
  degree: z.int().min(2).max(7).optional().describe('Polynomial degree of the elements; 4 by default.'),
  pointsPerWavelength: positive.optional().describe('Overrides the number that accuracy gives.'),
  elementSize: positive.optional().describe('Longest element edge in metres, in place of pointsPerWavelength.'),
  columns: z.tuple([count, count]).optional().describe('Elements along x and y, at the surface.'),
  coarsen: z
    .boolean()
    .optional()
    .describe('Whether an automatic mesh widens its elements with depth, where that is cheaper; true by default.'),
  serves: z
    .strictObject({
      path: positive.optional().describe('The longest path from a source to a station, m.'),
      moments: z.array(position).optional().describe('The places of moment sources.'),
      anywhere: z.boolean().optional().describe('Whether those stand for many, anywhere in their elements.'),
    })
    .optional()
    .describe('What the mesh and the step must suit besides this model’s own sources. A sweep’s runs share one by it.'),
  leastWaterDepth: positive
    .optional()
    .describe('Metres. Sea that is shallower is left out; by default, what would shorten the time step.'),
  doublings: z
    .array(z.int().min(2))
    .optional()
    .describe('In a fixed mesh: sheets k − 1 and k, counted from 1 at the bottom, double the width of all beneath.'),
  regions: z
    .array(z.strictObject({ x: elementRange, y: elementRange, z: elementRange, ...materialFields }))
    .optional()
    .describe('Materials for ranges of elements, counted from 1 at the west, south and bottom. Later ones win.'),
  voids: z
    .array(z.strictObject({ x: range, y: range, z: range }))
    .optional()
    .describe('Boxes, in metres. The elements whose centres lie in one are removed.'),
});

const boundary = z.enum(['sponge', 'stacey', 'free']);

export const boundaries = z.strictObject({
  sides: z
    .enum([...boundary.options, 'periodic'])
    .optional()
    .describe('A sponge outside the domain by default; periodic with a plane wave.'),
  bottom: boundary.optional().describe('A sponge under the domain by default; stacey with a plane wave.'),
  top: boundary.optional().describe('Free by default.'),
  spongeElements: z
    .int()
    .min(2)
    .max(100)
    .optional()
    .describe('How many shells of elements a sponge has; by default set by accuracy.'),
  spongeFrequency: positive
    .optional()
    .describe('The highest frequency that a sponge absorbs, Hz; the model’s by default.'),
});

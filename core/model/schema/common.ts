import { z } from 'zod';

// The app's content security policy forbids the code generation that zod would otherwise try.
z.config({ jitless: true });

export const positive = z.number().positive();
export const count = z.int().positive();
export const range = z.tuple([z.number(), z.number()]);

export const position = z
  .strictObject({
    x: z.number().describe('Metres east.'),
    y: z.number().describe('Metres north.'),
    depth: z.number().optional().describe('Metres below the ground surface; 0 if neither this nor z is given.'),
    z: z.number().optional().describe('Height in metres, positive up, in place of depth.'),
  })
  .meta({ id: 'position' });

export const fileName = z.string().min(1).describe('A path, relative to the model file.');

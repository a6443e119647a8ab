import { z } from 'zod';
import { coordinates, fileName, fileZone } from './common.ts';
import { record } from './receivers.ts';

/** An item of these lists may name a file, and then stands for all the items that the file gives. */
export const LIST_FILES = {
  layers: z.strictObject({
    file: fileName.describe('A .nd or .tvel profile or a table of layers, which goes on down to the floor.'),
    datum: z.number().optional().describe('The z from which its depths count. Without it they follow the ground.'),
  }),
  sources: z.strictObject({
    file: fileName.describe('CMTSOLUTION, FORCESOLUTION, NDK, QuakeML or SRF.'),
    event: z
      .union([z.string(), z.number()])
      .optional()
      .describe('Which of several events to take: its name, its number from 1, or all.'),
    halfDuration: z.number().min(0).optional().describe('Seconds, in place of the file’s; 0 fills the mesh’s band.'),
    coordinates,
    utmZone: fileZone,
  }),
  receivers: z.strictObject({
    file: fileName.describe('STATIONS, StationXML, FDSN text or a table. Stations outside the domain are left out.'),
    record: record.optional(),
    coordinates,
    utmZone: fileZone,
  }),
};

export type ListKey = keyof typeof LIST_FILES;
export type ListFile<Key extends ListKey> = z.output<(typeof LIST_FILES)[Key]>;

import { z } from 'zod';
import type { FileFindings } from './file-findings.ts';
import { LIMITS } from './limits.ts';
import { count, fileName, type position, positive } from './schema/common.ts';
import { type body, domain, groundFields, type heightGrid, type layer, surface, type volume } from './schema/ground.ts';
import { boundaries, mesh } from './schema/mesh.ts';
import { type fibre, MOTIONS, QUANTITIES, receiver, record, STATION_QUANTITIES } from './schema/receivers.ts';
import { harmonicSettings, staticSettings } from './schema/responses.ts';
import { type fault, type planeWave, type pulse, source, type subfault } from './schema/sources.ts';
import { sweepEntry } from './schema/sweep.ts';
import { parseInstant } from './utc.ts';

export { MOTIONS, QUANTITIES, STATION_QUANTITIES };

/** The shape of a model file. Rules that span several fields are in `validate.ts`. */
export const modelSchema = z.strictObject({
  lobatto: z.literal(1).describe('The version of the file format.'),
  name: z.string().default('Untitled'),
  description: z.string().optional(),
  domain,
  terrain: surface.optional().describe('The ground surface; level at z = 0 by default.'),
  frequency: positive.describe('The highest frequency that the mesh must carry, Hz.'),
  duration: positive.describe('Length of the traces, s.'),
  originTime: z
    .string()
    .refine((text) => parseInstant(text) !== undefined, 'Not a time from 1700 to 2200, such as 2003-12-26T01:56:52.4Z')
    .optional()
    .describe('The date and time at time 0, in UTC unless it names a zone. Exports carry it.'),
  accuracy: z.enum(['draft', 'standard', 'fine']).default('standard'),
  ...groundFields,
  sources: z.array(source).min(1),
  receivers: z.array(receiver).default([]),
  record: record.default(['velocity']),
  recordings: z
    .array(z.strictObject({ file: fileName }))
    .optional()
    .describe('miniSEED and SAC files to lay over the synthetics, and StationXML files with their responses.'),
  boundaries: boundaries.optional(),
  mesh: mesh.optional(),
  time: z
    .strictObject({
      step: positive.optional().describe('Seconds; overrides the automatic step.'),
      start: z.number().optional().describe('Time of the first step and sample, s; 0 by default.'),
      sampleEvery: count.optional().describe('Steps between recorded samples; 1 by default.'),
    })
    .optional(),
  static: staticSettings.optional().describe('For the permanent displacement.'),
  harmonic: harmonicSettings.optional().describe('For the steady response at chosen frequencies.'),
  sweep: z
    .array(sweepEntry)
    .min(1)
    .max(LIMITS.sweepEntries)
    .optional()
    .describe('Variations of the model. There is a run for every combination of the entries.'),
  data: (z.never() as z.ZodType<FileFindings>).optional(),
});

/** Plain, validated data in SI units: what every importer makes, the editor edits and a run freezes. */
export type Model = z.output<typeof modelSchema>;
export type ModelInput = z.input<typeof modelSchema>;
export type Position = z.output<typeof position>;
export type Surface = z.output<typeof surface>;
export type HeightGrid = z.output<typeof heightGrid>;
export type Layer = z.output<typeof layer>;
export type Body = z.output<typeof body>;
export type Volume = z.output<typeof volume>;
export type Pulse = z.output<typeof pulse>;
export type Source = z.output<typeof source>;
export type Fault = z.output<typeof fault>;
export type Subfault = z.output<typeof subfault>;
export type PlaneWave = z.output<typeof planeWave>;
export type Fibre = z.output<typeof fibre>;
export type Motion = (typeof MOTIONS)[number];
export type Receiver = z.output<typeof receiver>;
export type Quantity = (typeof QUANTITIES)[number];

/** The bytes of the files that a model names, by the path written in the model. */
export type ModelFiles = ReadonlyMap<string, Uint8Array>;

import { z } from 'zod';

// The app's content security policy forbids the code generation that zod would otherwise try.
z.config({ jitless: true });

export const positive = z.number().positive();
export const count = z.int().positive();
export const range = z.tuple([z.number(), z.number()]);

/** A value that may be left out because validation works it out from others. Until then it is NaN. */
export function derived(value: z.ZodNumber): z.ZodDefault<z.ZodNumber> {
  return value.default(NaN);
}

export const latitude = z.number().describe('Degrees north, on WGS84.');
export const longitude = z.number().describe('Degrees east.');

/** A place on the map. Wherever these keys stand, validation replaces latitude and longitude by x and y. */
export const placeFields = {
  x: derived(z.number()).describe('Metres east.'),
  y: derived(z.number()).describe('Metres north.'),
  latitude: latitude.optional(),
  longitude: longitude.optional(),
};

/** Likewise a rectangle on the map. */
export const areaFields = {
  x: range.default([NaN, NaN]).describe('West and east, m.'),
  y: range.default([NaN, NaN]).describe('South and north, m.'),
  latitude: range.optional().describe('South and north, in degrees, in place of y.'),
  longitude: range.optional().describe('West and east, in degrees, in place of x.'),
};

export const position = z
  .strictObject({
    ...placeFields,
    depth: z.number().optional().describe('Metres below the ground surface; 0 if neither this nor z is given.'),
    z: z.number().optional().describe('Height in metres, positive up, in place of depth.'),
  })
  .meta({ id: 'position' });

export const fileName = z.string().min(1).describe('A path, relative to the model file.');

export const coordinates = z
  .enum(['metres', 'degrees'])
  .optional()
  .describe('Of the file’s two map axes; by default what the file says, or else what its numbers suggest.');

export const fileZone = z
  .int()
  .min(-60)
  .max(60)
  .refine((zone) => zone !== 0, 'There is no zone 0')
  .optional()
  .describe('Says that the file is in the metres of this UTM zone, and not in the domain’s; negative is south.');

function holdsTypedArray(value: unknown): boolean {
  return (
    typeof value === 'object' && !!value && (ArrayBuffer.isView(value) || Object.values(value).some(holdsTypedArray))
  );
}

/** The `data` beside a `file`: what was read from it, as typed arrays. No model file can hold it. */
export function bulkData<T>(): z.ZodOptional<z.ZodCustom<T, T>> {
  return z.custom<T>(holdsTypedArray, 'Data is read from the file, and cannot be written here').optional();
}

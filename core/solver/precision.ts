import type { Mesh } from '../mesh/mesh.ts';
import { InputError, type Problem } from '../model/input-error.ts';
import { figure } from '../model/wording.ts';

export const PRECISIONS = ['double', 'single', 'mixed', 'half', 'tensor', 'tf32'] as const;
export type Precision = (typeof PRECISIONS)[number];

/** What a precision changes in the GPU's one kernel skeleton. All else is in 32-bit floats. */
export interface PrecisionPolicy {
  /** 16 bits for coefficients that vary by node, and for the memory of losses and of a solid's dampers. */
  readonly packedState: boolean;
  /** 16 bits for a solid's wavefield. */
  readonly packedField: boolean;
  /** What goes into the contractions, whose sums are always in 32 bits. */
  readonly operands: 'single' | 'tf32' | 'half' | 'tensor';
  /** Without this, packed values are in metres and have the range of 16-bit floats. It is off only to show why. */
  readonly scaled: boolean;
}

const SINGLE: PrecisionPolicy = { packedState: false, packedField: false, operands: 'single', scaled: true };
const HALF: PrecisionPolicy = { packedState: true, packedField: true, operands: 'half', scaled: true };

export type GpuPrecision = Exclude<Precision, 'double'>;

export const POLICIES: Readonly<Record<GpuPrecision, PrecisionPolicy>> = {
  single: SINGLE,
  mixed: { ...SINGLE, packedState: true },
  half: HALF,
  tensor: { ...HALF, operands: 'tensor' },
  tf32: { ...SINGLE, operands: 'tf32' },
};

export function hasHalfOperands({ operands }: PrecisionPolicy): boolean {
  return operands === 'half' || operands === 'tensor';
}

export function describePrecision(precision: Precision): string {
  return precision === 'tf32' ? 'emulated tf32 precision' : `${precision} precision`;
}

/** The refusal of a precision that a device cannot give. None is ever swapped for another. */
export function lacking(precision: Precision, device: string, reason: string, remedy: string): InputError {
  return new InputError({ message: `The precision ${precision} cannot be had on ${device}: ${reason}.`, remedy });
}

/** What a user must know of a precision that rounds the wavefield, for this mesh and this band in Hz. */
export function precisionWarnings(precision: Precision, mesh: Mesh, band: number): Problem[] {
  if (precision === 'double' || POLICIES[precision].operands === 'single') return [];
  const noise = {
    message: `In ${describePrecision(precision)}, the traces hold rounding noise above the mesh's band, most of all in acceleration.`,
    remedy: `Low-pass them at ${figure(band)} Hz.`,
  };
  const drift = {
    message: `No boundary absorbs, so in ${describePrecision(precision)} rounding sets the whole model adrift, and displacement is wrong.`,
    remedy: 'Use mixed or single, or record only acceleration.',
  };
  return mesh.absorbingFaces.some(Boolean) ? [noise] : [noise, drift];
}

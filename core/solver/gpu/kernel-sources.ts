import arithmetic from '../../../shaders/arithmetic.wgsl?raw';
import basisShader from '../../../shaders/basis.wgsl?raw';
import batch from '../../../shaders/batch.wgsl?raw';
import contact from '../../../shaders/boundaries/contact.wgsl?raw';
import stacey from '../../../shaders/boundaries/stacey.wgsl?raw';
import copy from '../../../shaders/copy.wgsl?raw';
import dispatch from '../../../shaders/dispatch.wgsl?raw';
import energy from '../../../shaders/energy.wgsl?raw';
import extremes from '../../../shaders/extremes.wgsl?raw';
import field from '../../../shaders/field.wgsl?raw';
import halo from '../../../shaders/halo.wgsl?raw';
import loads from '../../../shaders/loads.wgsl?raw';
import partialForces from '../../../shaders/partial-forces.wgsl?raw';
import probeRows from '../../../shaders/probe-rows.wgsl?raw';
import probes from '../../../shaders/probes.wgsl?raw';
import pushAndProbe from '../../../shaders/push-and-probe.wgsl?raw';
import push from '../../../shaders/push.wgsl?raw';
import rimForce from '../../../shaders/rim-force.wgsl?raw';
import seam from '../../../shaders/seam.wgsl?raw';
import stepRim from '../../../shaders/step-rim.wgsl?raw';
import fieldFluid from '../../../shaders/storage/field-fluid.wgsl?raw';
import fieldPacked from '../../../shaders/storage/field-packed.wgsl?raw';
import fieldSingle from '../../../shaders/storage/field-single.wgsl?raw';
import slotSolid from '../../../shaders/storage/slot-solid.wgsl?raw';
import frame from '../../../shaders/views/frame.wgsl?raw';
import packFrame from '../../../shaders/views/pack-frame.wgsl?raw';
import peaks from '../../../shaders/views/peaks.wgsl?raw';
import type { Basis } from '../../mesh/basis.ts';
import type { FilterSection } from '../executor.ts';
import { AXIS_BITS, FRACTION_BITS } from '../frame-samples.ts';
import { FRAME_CHANNELS } from '../views.ts';
import type { Geometry } from './geometries.ts';
import type { FieldFormat } from './gpu-field.ts';
import type { Constant, KernelSource } from './kernel.ts';
import { weakDerivative } from './tile-operators.ts';

/** The workgroup size of kernels that give one thread to each item. */
export const POINT_THREADS = 128;

/** That of the kernels which give a workgroup to each probe. */
export const PROBE_THREADS = 32;

export function workgroupsFor(items: number): number {
  return Math.ceil(items / POINT_THREADS);
}

/** Some shader files, with the constants that they need. */
export interface Piece {
  readonly files: readonly string[];
  readonly constants?: Readonly<Record<string, Constant>>;
}

/** A later piece's constants win. */
export function kernelOf(name: string, pieces: readonly Piece[]): KernelSource {
  return {
    name,
    files: [dispatch, ...pieces.flatMap(({ files }) => files)],
    constants: pieces.reduce((all, { constants }) => ({ ...all, ...constants }), { THREADS: POINT_THREADS }),
  };
}

export function basisPiece(basis: Basis): Piece {
  const { size, points, weights, derivative } = basis;
  return {
    files: [basisShader],
    constants: {
      N: size,
      NODES: points,
      WEIGHTS: weights,
      DERIVATIVE: derivative,
      WEAK_DERIVATIVE: weakDerivative(basis),
      TF32: 0,
    },
  };
}

export function fieldPiece({ components, packed, leastExponent }: FieldFormat): Piece {
  return {
    files: components === 1 ? [field, fieldFluid] : [field, packed ? fieldPacked : fieldSingle, slotSolid],
    constants: { COMPONENTS: components, LEAST_EXPONENT: leastExponent },
  };
}

export const COPY_KERNEL = kernelOf('copy', [{ files: [copy] }]);
export const ARITHMETIC_TURNS = 1024;
export const ARITHMETIC_KERNEL = kernelOf('arithmetic', [
  { files: [arithmetic], constants: { TURNS: ARITHMETIC_TURNS } },
]);

type FieldKernel = 'send' | 'receive' | 'rim' | 'push' | 'contact' | 'probes' | 'pushAndProbe' | 'extremes' | 'energy';

/** The kernels that work point by point on a field. */
export function fieldKernels(format: FieldFormat, { size }: Basis): Record<FieldKernel, KernelSource> {
  const onField = (name: string, files: readonly string[], threads: number = POINT_THREADS): KernelSource =>
    kernelOf(name, [fieldPiece(format), { files, constants: { THREADS: threads, N: size } }]);
  const exchange = onField('halo', [partialForces, rimForce, halo]);
  return {
    send: { ...exchange, entryPoint: 'send' },
    receive: { ...exchange, entryPoint: 'receive' },
    rim: onField('rim', [partialForces, rimForce, stacey, stepRim]),
    push: { ...onField('push', [batch, loads, push]), entryPoint: 'push' },
    contact: onField('contact', [contact]),
    probes: { ...onField('probes', [batch, probeRows, probes], PROBE_THREADS), entryPoint: 'probe' },
    pushAndProbe: onField('push and probes', [batch, loads, push, probeRows, probes, pushAndProbe], PROBE_THREADS),
    extremes: onField('extremes', [extremes]),
    energy: onField('energy', [energy]),
  };
}

export function seamKernels(components: number): Record<'post' | 'collect', KernelSource> {
  const source = kernelOf('seam', [{ files: [seam], constants: { COMPONENTS: components } }]);
  return { post: { ...source, entryPoint: 'post' }, collect: { ...source, entryPoint: 'collect' } };
}

export function peakKernel(format: FieldFormat, sections: readonly FilterSection[]): KernelSource {
  const FILTER = sections.flatMap(({ b0, b1, b2, a1, a2 }) => [b0, b1, b2, a1, a2]);
  return kernelOf('peaks', [
    fieldPiece(format),
    { files: [probeRows, peaks], constants: { SECTIONS: sections.length, FILTER } },
  ]);
}

export function frameKernel(format: FieldFormat, basis: Basis, geometry: Geometry): KernelSource {
  const constants = { CHANNELS: FRAME_CHANNELS.length, AXIS_BITS, FRACTION_BITS };
  return kernelOf('frame', [fieldPiece(format), basisPiece(basis), { files: [...geometry.shaders, frame], constants }]);
}

export function packFrameKernel(entryPoint: 'measure' | 'pack'): KernelSource {
  const constants = { CHANNELS: FRAME_CHANNELS.length };
  return { ...kernelOf(`frame-${entryPoint}`, [{ files: [packFrame], constants }]), entryPoint };
}

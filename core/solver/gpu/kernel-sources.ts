import basisShader from '../../../shaders/basis.wgsl?raw';
import batch from '../../../shaders/batch.wgsl?raw';
import stacey from '../../../shaders/boundaries/stacey.wgsl?raw';
import copy from '../../../shaders/copy.wgsl?raw';
import dispatch from '../../../shaders/dispatch.wgsl?raw';
import element from '../../../shaders/element.wgsl?raw';
import extremes from '../../../shaders/extremes.wgsl?raw';
import field from '../../../shaders/field.wgsl?raw';
import halo from '../../../shaders/halo.wgsl?raw';
import loads from '../../../shaders/loads.wgsl?raw';
import elastic from '../../../shaders/media/elastic.wgsl?raw';
import partialForces from '../../../shaders/partial-forces.wgsl?raw';
import probeRows from '../../../shaders/probe-rows.wgsl?raw';
import probes from '../../../shaders/probes.wgsl?raw';
import rimForce from '../../../shaders/rim-force.wgsl?raw';
import stepPatch from '../../../shaders/step-patch.wgsl?raw';
import stepRim from '../../../shaders/step-rim.wgsl?raw';
import frame from '../../../shaders/views/frame.wgsl?raw';
import packFrame from '../../../shaders/views/pack-frame.wgsl?raw';
import peaks from '../../../shaders/views/peaks.wgsl?raw';
import type { Basis } from '../../mesh/basis.ts';
import type { FilterSection } from '../executor.ts';
import { AXIS_BITS, FRACTION_BITS } from '../frame-samples.ts';
import { FRAME_CHANNELS } from '../views.ts';
import { type Geometry, TRILINEAR } from './geometries.ts';
import type { Constant, KernelSource } from './kernel.ts';
import { HEADER_WORDS } from './patch-tables.ts';
import type { PatchVariant } from './variant.ts';

/** The workgroup size of kernels that give one thread to each item. */
export const POINT_THREADS = 128;

export function workgroupsFor(items: number): number {
  return Math.ceil(items / POINT_THREADS);
}

function pointKernel(name: string, files: readonly string[], constants: Record<string, Constant> = {}): KernelSource {
  return { name, files: [dispatch, ...files], constants: { THREADS: POINT_THREADS, ...constants } };
}

function basisConstants({ size, points, weights, derivative }: Basis): Record<string, Constant> {
  const weak = derivative.map((_, at) => {
    const [row, column] = [Math.floor(at / size), at % size];
    return (derivative[column * size + row] * weights[column]) / weights[row];
  });
  return { N: size, NODES: points, WEIGHTS: weights, DERIVATIVE: derivative, WEAK_DERIVATIVE: weak };
}

export function patchKernel(basis: Basis, variant: PatchVariant, geometry: Geometry, mostPoints: number): KernelSource {
  return {
    name: `step-patch-${geometry.name}`,
    files: [dispatch, field, partialForces, basisShader, geometry.shader, elastic, element, stepPatch],
    constants: {
      ...basisConstants(basis),
      ELEMENTS: variant.elements,
      THREADS: variant.threads,
      ROUNDS: Math.ceil(mostPoints / variant.threads),
      HEADER_WORDS,
    },
  };
}

export const RIM_KERNEL = pointKernel('step-rim', [field, partialForces, rimForce, stacey, stepRim]);
export const LOAD_KERNEL = pointKernel('loads', [field, batch, loads]);
export const PROBE_KERNEL = pointKernel('probes', [field, batch, probeRows, probes], { THREADS: 32 });
export const EXTREMES_KERNEL = pointKernel('extremes', [field, extremes]);
export const COPY_KERNEL = pointKernel('copy', [copy]);

export function haloKernel(entryPoint: 'send' | 'receive'): KernelSource {
  return { ...pointKernel(`halo-${entryPoint}`, [field, partialForces, rimForce, halo]), entryPoint };
}

export function peakKernel(sections: readonly FilterSection[]): KernelSource {
  return pointKernel('peaks', [field, probeRows, peaks], {
    SECTIONS: sections.length,
    FILTER: sections.flatMap(({ b0, b1, b2, a1, a2 }) => [b0, b1, b2, a1, a2]),
  });
}

export function frameKernel(basis: Basis): KernelSource {
  return {
    name: 'frame',
    files: [dispatch, field, basisShader, TRILINEAR.shader, frame],
    constants: { ...basisConstants(basis), CHANNELS: FRAME_CHANNELS.length, AXIS_BITS, FRACTION_BITS },
  };
}

export function packFrameKernel(entryPoint: 'measure' | 'pack'): KernelSource {
  return { ...pointKernel(`frame-${entryPoint}`, [packFrame], { CHANNELS: FRAME_CHANNELS.length }), entryPoint };
}

import arithmetic from '../../../shaders/arithmetic.wgsl?raw';
import basisShader from '../../../shaders/basis.wgsl?raw';
import batch from '../../../shaders/batch.wgsl?raw';
import contact from '../../../shaders/boundaries/contact.wgsl?raw';
import sponge from '../../../shaders/boundaries/sponge.wgsl?raw';
import stacey from '../../../shaders/boundaries/stacey.wgsl?raw';
import undamped from '../../../shaders/boundaries/undamped.wgsl?raw';
import nodal from '../../../shaders/coefficients/nodal.wgsl?raw';
import uniform from '../../../shaders/coefficients/uniform.wgsl?raw';
import copy from '../../../shaders/copy.wgsl?raw';
import dispatch from '../../../shaders/dispatch.wgsl?raw';
import element from '../../../shaders/element.wgsl?raw';
import extremes from '../../../shaders/extremes.wgsl?raw';
import field from '../../../shaders/field.wgsl?raw';
import halo from '../../../shaders/halo.wgsl?raw';
import loads from '../../../shaders/loads.wgsl?raw';
import acoustic from '../../../shaders/media/acoustic.wgsl?raw';
import anisotropic from '../../../shaders/media/anisotropic.wgsl?raw';
import elastic from '../../../shaders/media/elastic.wgsl?raw';
import lossless from '../../../shaders/media/lossless.wgsl?raw';
import relaxation from '../../../shaders/media/relaxation.wgsl?raw';
import strain from '../../../shaders/media/strain.wgsl?raw';
import partialForces from '../../../shaders/partial-forces.wgsl?raw';
import probeRows from '../../../shaders/probe-rows.wgsl?raw';
import probes from '../../../shaders/probes.wgsl?raw';
import push from '../../../shaders/push.wgsl?raw';
import rimForce from '../../../shaders/rim-force.wgsl?raw';
import stepPatch from '../../../shaders/step-patch.wgsl?raw';
import stepRim from '../../../shaders/step-rim.wgsl?raw';
import frame from '../../../shaders/views/frame.wgsl?raw';
import packFrame from '../../../shaders/views/pack-frame.wgsl?raw';
import peaks from '../../../shaders/views/peaks.wgsl?raw';
import type { Basis } from '../../mesh/basis.ts';
import type { FilterSection, WaveProblem } from '../executor.ts';
import { AXIS_BITS, FRACTION_BITS } from '../frame-samples.ts';
import type { Law } from '../laws.ts';
import { relaxationWeights } from '../relaxation.ts';
import { FRAME_CHANNELS } from '../views.ts';
import { componentsOf } from './field-layout.ts';
import type { Geometry } from './geometries.ts';
import type { Constant, KernelSource } from './kernel.ts';
import type { PatchGroup } from './part-layout.ts';
import { describeKind, pairsOf } from './patch-kind.ts';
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

const MEDIA: Readonly<Record<Law, readonly string[]>> = {
  acoustic: [acoustic],
  elastic: [strain, elastic],
  anisotropic: [strain, anisotropic],
};

export function patchKernel(
  { mesh, basis, dt }: WaveProblem,
  variant: PatchVariant,
  { kind, mostPoints }: PatchGroup,
): KernelSource {
  const { geometry, law, solids, damped } = kind;
  const physics = [
    kind.nodal ? nodal : uniform,
    ...MEDIA[law],
    solids > 0 ? relaxation : lossless,
    damped.length > 0 ? sponge : undamped,
  ];
  return {
    name: `patch: ${describeKind(kind)}`,
    files: [dispatch, field, partialForces, basisShader, ...geometry.shaders, ...physics, element, stepPatch],
    constants: {
      ...basisConstants(basis),
      ...(solids > 0 && { SOLIDS: solids, RELAXATION: relaxationWeights(mesh.attenuation, dt) }),
      ...(damped.length > 0 && { DAMPERS: damped.length, DAMPED_AXES: damped }),
      COMPONENTS: componentsOf({ fluid: law === 'acoustic' }),
      PAIRS: pairsOf(kind),
      ELEMENTS: variant.elements,
      THREADS: variant.threads,
      AHEAD: Number(variant.ahead),
      ROUNDS: Math.ceil(mostPoints / variant.threads),
      HEADER_WORDS,
    },
  };
}

export const COPY_KERNEL = pointKernel('copy', [copy]);
export const ARITHMETIC_TURNS = 1024;
export const ARITHMETIC_KERNEL = pointKernel('arithmetic', [arithmetic], { TURNS: ARITHMETIC_TURNS });

export function loadKernel({ size }: Basis): KernelSource {
  return pointKernel('loads', [batch, loads], { N: size });
}

type FieldKernel = 'send' | 'receive' | 'rim' | 'push' | 'contact' | 'probes' | 'extremes';

/** The kernels that work point by point on a field of so many components. */
export function fieldKernels(components: number): Record<FieldKernel, KernelSource> {
  const onField = (name: string, files: readonly string[], threads: number = POINT_THREADS): KernelSource =>
    pointKernel(name, [field, ...files], { COMPONENTS: components, THREADS: threads });
  const exchange = onField('halo', [partialForces, rimForce, halo]);
  return {
    send: { ...exchange, entryPoint: 'send' },
    receive: { ...exchange, entryPoint: 'receive' },
    rim: onField('rim', [partialForces, rimForce, stacey, stepRim]),
    push: onField('push', [push]),
    contact: onField('contact', [contact]),
    probes: onField('probes', [batch, probeRows, probes], 32),
    extremes: onField('extremes', [extremes]),
  };
}

export function peakKernel(sections: readonly FilterSection[]): KernelSource {
  return pointKernel('peaks', [field, probeRows, peaks], {
    COMPONENTS: 3,
    SECTIONS: sections.length,
    FILTER: sections.flatMap(({ b0, b1, b2, a1, a2 }) => [b0, b1, b2, a1, a2]),
  });
}

export function frameKernel(basis: Basis, geometry: Geometry, components: number): KernelSource {
  return {
    name: 'frame',
    files: [dispatch, field, basisShader, ...geometry.shaders, frame],
    constants: {
      ...basisConstants(basis),
      COMPONENTS: components,
      CHANNELS: FRAME_CHANNELS.length,
      AXIS_BITS,
      FRACTION_BITS,
    },
  };
}

export function packFrameKernel(entryPoint: 'measure' | 'pack'): KernelSource {
  return { ...pointKernel(`frame-${entryPoint}`, [packFrame], { CHANNELS: FRAME_CHANNELS.length }), entryPoint };
}

import { PLACES } from '../../mesh/topology.ts';
import type { ViewRequest } from '../executor.ts';
import { type FrameSamples, groupFrameSamples, sampleLocations } from '../frame-samples.ts';
import { mediaOf } from '../media.ts';
import { assembleProbes } from '../probes.ts';
import { FRAME_CHANNELS, type PackedField } from '../views.ts';
import type { BufferPool } from './buffers.ts';
import { encodeGeometry } from './element-data.ts';
import { roundUp } from './field-layout.ts';
import { fieldFormat } from './gpu-field.ts';
import { type Geometry, TRILINEAR, TRIQUADRATIC } from './geometries.ts';
import type { GpuContext, GpuPart } from './gpu-part.ts';
import { frameKernel, packFrameKernel, peakKernel, workgroupsFor } from './kernel-sources.ts';
import type { Dispatch } from './kernel.ts';
import { uploadProbeRows } from './point-tables.ts';

const CHANNELS = FRAME_CHANNELS.length;
const FRAME_ELEMENT_WORDS = 3 + PLACES;
/** Each thread of `measure` takes this many points before its one atomic. */
const POINTS_PER_MEASURE = 64;

/** Frames and peak maps on the device. They are read with the SI value of the field's 1. */
export interface GpuViews {
  readonly request: ViewRequest;
  readonly pool: BufferPool;
  readonly samplePeaks: readonly Dispatch[];
  readPeaks(displacement: number): Promise<{ velocity: Float32Array; acceleration: Float32Array }>;
  readFrame(displacement: number): Promise<PackedField[]>;
}

export async function createViews(
  context: GpuContext,
  request: ViewRequest,
  gpuParts: readonly GpuPart[],
): Promise<GpuViews> {
  const [peaks, readFrame] = await Promise.all([
    createPeaks(context, request, gpuParts),
    createFrames(context, request, gpuParts),
  ]);
  return { request, pool: context.pool, ...peaks, readFrame };
}

async function createPeaks(
  context: GpuContext,
  request: ViewRequest,
  gpuParts: readonly GpuPart[],
): Promise<Pick<GpuViews, 'samplePeaks' | 'readPeaks'>> {
  const { problem, pool, kernels } = context;
  const { peakPoints, peakFilter, peakStride } = request;
  const count = peakPoints.elements.length;
  const parts = gpuParts.map(({ part }) => part);
  const probes = assembleProbes(problem, sampleLocations(peakPoints), parts);
  const results = {
    states: pool.kept(pool.zeros(16 * (peakFilter.length + 1) * count)),
    peaks: pool.kept(pool.zeros(8 * count)),
  };
  const kernel = await kernels.get(peakKernel(fieldFormat({ fluid: false }, context.variant.policy), peakFilter));
  return {
    samplePeaks: probes.map((rows, at) =>
      kernel.bind(
        { ...gpuParts[at].field.buffers, ...results, ...uploadProbeRows(pool, rows) },
        parts[at].fluid ? 0 : workgroupsFor(rows.outputs.length),
      ),
    ),
    async readPeaks(displacement) {
      const [bytes] = await pool.submitAndRead(pool.device.createCommandEncoder(), [results.peaks]);
      const pairs = new Float32Array(bytes);
      const speed = displacement / problem.dt;
      return {
        velocity: new Float32Array(count).map((_, point) => pairs[2 * point] * speed),
        acceleration: new Float32Array(count).map(
          (_, point) => (pairs[2 * point + 1] * speed) / (peakStride * problem.dt),
        ),
      };
    },
  };
}

/** Returns the function that takes a frame. */
async function createFrames(
  context: GpuContext,
  { framePoints }: ViewRequest,
  gpuParts: readonly GpuPart[],
): Promise<GpuViews['readFrame']> {
  const { problem, pool, kernels, units } = context;
  const grouped = groupFrameSamples(problem.mesh, problem.basis, framePoints);
  const { nodeCount, places, offsets } = gpuParts[0].part.numbering.nodeMap;
  const common = {
    node_map: pool.upload(Uint32Array.from(offsets, (offset, at) => (offset << 8) | places[at % nodeCount])),
    samples: pool.upload(grouped.samples),
    frame: pool.zeros(2 * CHANNELS * grouped.samples.length),
  };
  const [measure, pack] = await Promise.all([
    kernels.get(packFrameKernel('measure')),
    kernels.get(packFrameKernel('pack')),
  ]);
  const geometry = problem.mesh.curves ? TRIQUADRATIC : TRILINEAR;
  const dispatches = await Promise.all(
    gpuParts.map(async (gpuPart) => {
      const { count, buffers } = uploadFrameElements(context, gpuPart, grouped, geometry);
      const sample = await kernels.get(frameKernel(gpuPart.field.format, problem.basis, geometry));
      return sample.bind({ ...gpuPart.field.buffers, ...common, ...buffers }, count);
    }),
  );

  const counts = framePoints.map(({ elements }) => elements.length);
  let first = 0;
  const outputs = counts.map((count) => {
    const words = roundUp(CHANNELS * count, 2) / 2;
    const buffers = {
      frame: common.frame,
      packed: pool.zeros(4 * (CHANNELS + words)),
      points: pool.uniform([first, count]),
    };
    dispatches.push(
      measure.bind(buffers, workgroupsFor(count / POINTS_PER_MEASURE)),
      pack.bind(buffers, workgroupsFor(words)),
    );
    first += count;
    return buffers.packed;
  });

  return async (displacement) => {
    const encoder = pool.device.createCommandEncoder();
    for (const packed of outputs) encoder.clearBuffer(packed, 0, 4 * CHANNELS);
    const pass = encoder.beginComputePass();
    for (const dispatch of dispatches) dispatch(pass);
    pass.end();
    const unit = displacement / problem.dt / 32767;
    return (await pool.submitAndRead(encoder, outputs)).map((bytes, set) => ({
      scales: Array.from(
        new Float32Array(bytes, 0, CHANNELS),
        (largest, channel) => (largest * unit) / (channel < 3 ? 1 : units.length),
      ),
      values: new Int16Array(bytes.slice(4 * CHANNELS, 4 * CHANNELS + 2 * CHANNELS * counts[set])),
    }));
  };
}

/** The elements of a partition that hold frame points, as frame.wgsl reads them. */
function uploadFrameElements(
  { problem, pool, units }: GpuContext,
  { part }: GpuPart,
  { starts }: FrameSamples,
  geometry: Geometry,
): { count: number; buffers: Record<string, GPUBuffer> } {
  const { topology, firstPoint } = part.numbering;
  const sampled = [...part.elements.keys()].filter(
    (index) => starts[part.elements[index] + 1] > starts[part.elements[index]],
  );
  const records = new Uint32Array(FRAME_ELEMENT_WORDS * sampled.length);
  const floats = new Float32Array(records.buffer);
  const media = mediaOf(problem.mesh, problem.basis);
  const shapes = new Float32Array(4 * geometry.words * sampled.length);
  sampled.forEach((index, row) => {
    const element = part.elements[index];
    records.set([starts[element], starts[element + 1]], FRAME_ELEMENT_WORDS * row);
    if (part.fluid) floats[FRAME_ELEMENT_WORDS * row + 2] = media[element].moduli[0] * units.density;
    for (let place = 0, at = PLACES * index; place < PLACES; place++, at++) {
      records[FRAME_ELEMENT_WORDS * row + 3 + place] =
        firstPoint[topology.entities[at]] | (topology.orientations[at] << 29);
    }
    shapes.set(encodeGeometry(problem.mesh, element, geometry, units), 4 * geometry.words * row);
  });
  return {
    count: sampled.length,
    buffers: { frame_elements: pool.upload(records), element_data: pool.upload(shapes) },
  };
}

import type { Model } from '../../../core/model/schema.ts';
import { emptyTraceSet, insertChunk, type TraceSet } from '../../../core/model/traces.ts';
import { validateModel } from '../../../core/model/validate.ts';
import type { Backend } from '../../../core/solver/backend.ts';
import type { CheckpointHeader } from '../../../core/solver/checkpoint.ts';
import type { RunOptions } from '../../../core/solver/run-types.ts';
import { runModel } from '../../../core/solver/run.ts';
import type { Frame, PeakMaps } from '../../../core/solver/views.ts';

/** All that has a memory: losses, a sponge, Stacey's faces behind it, a sea floor, and displacements that are summed. */
export const INPUT = {
  lobatto: 1,
  domain: { x: [0, 3000], y: [0, 3000], depth: 2000 },
  terrain: { hills: [{ x: 0, y: 1500, height: 900, width: 1200 }] },
  sea: { level: 500 },
  frequency: 0.8,
  duration: 2.5,
  layers: [{ vp: 3000, vs: 1700, rho: 2400, qp: 40, qs: 20, elements: 2 }],
  mesh: { columns: [3, 3], degree: 2 },
  boundaries: { spongeElements: 2 },
  time: { sampleEvery: 3 },
  sources: [
    {
      at: { x: 1400, y: 1300, depth: 700 },
      tensor: { xz: 1e15, zz: 1e15 },
      pulse: { shape: 'gaussian', sigma: 0.1, centre: 0.3 },
    },
  ],
  receivers: [{ name: 'A', at: { x: 2200, y: 1900, depth: 100 } }],
  record: ['displacement', 'velocity', 'acceleration', 'strain'],
};
export const MODEL = validateModel(INPUT);

/** A host that keeps everything in memory, over any number of tries at one run. */
export function host(backend: Backend, model: Model = MODEL) {
  const saved: { header: CheckpointHeader; pieces: Uint8Array[] }[] = [];
  const results: { traces?: TraceSet; frames: Frame[]; peaks?: PeakMaps } = { frames: [] };
  let next: (typeof saved)[number];
  const checkpoints = {
    begin: (header: CheckpointHeader) => Promise.resolve(void (next = { header, pieces: [] })),
    add: (piece: Uint8Array) => Promise.resolve(void next.pieces.push(piece)),
    commit: () => Promise.resolve(void saved.push(next)),
  };
  const run = (options: RunOptions = {}) =>
    runModel(model, backend, {
      frameBudgetBytes: 2e6,
      checkpoints,
      onSetup: (_, header) => void (results.traces ??= emptyTraceSet(header, backend.info.precision)),
      onTraces: (chunk) => insertChunk(results.traces!, chunk),
      onFrame: (frame) => void (results.frames[frame.index] = frame),
      onPeaks: (peaks) => void (results.peaks = peaks),
      ...options,
    });
  const latest = () => {
    const { header, pieces } = saved.at(-1)!;
    const left = [...pieces];
    return { header, next: () => Promise.resolve(left.shift()!) };
  };
  const cancelAfter = (step: number): RunOptions => {
    const controller = new AbortController();
    return { signal: controller.signal, onProgress: (progress) => void (progress.step >= step && controller.abort()) };
  };
  return { run, latest, cancelAfter, saved, results, checkpoints };
}

export const bytesOf = ({ traces, frames, peaks }: ReturnType<typeof host>['results']) =>
  [
    ...Object.values(traces!.data),
    ...frames.flatMap(({ surface, volume }) => [surface.values, volume.values]),
    peaks!.velocity,
    peaks!.acceleration,
  ].map(({ buffer, byteOffset, byteLength }) => Buffer.from(buffer, byteOffset, byteLength).toString('base64'));

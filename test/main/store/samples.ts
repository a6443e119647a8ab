import type { Model } from '../../../core/model/schema.ts';
import type { TraceHeader } from '../../../core/model/traces.ts';
import type { RunRecord, RunSetup } from '../../../core/solver/run-types.ts';
import type { Frame, FrameLayout } from '../../../core/solver/views.ts';

export const textOnly = (text: string) => ({ text, files: [] });

export function headerOf(stationCount: number, sampleCount: number): TraceHeader {
  const stations = Array.from({ length: stationCount }, (_, n) => ({
    network: 'XX',
    name: `R${n}`,
    position: [n, 0, 0] as const,
  }));
  return { start: 0, interval: 0.01, sampleCount, stations, quantities: ['velocity', 'displacement'] };
}

export const setup: RunSetup = {
  backend: 'cpu',
  adapter: 'CPU',
  hardware: false,
  precision: 'double',
  ranks: 1,
  elements: 8,
  degree: 4,
  steps: 10,
  dt: 0.01,
  band: 2,
  setupSeconds: 1,
  deviceBytes: 0,
  warnings: [],
  sources: [],
  receivers: [],
};

export function recordOf(status: RunRecord['status']): RunRecord {
  return { ...setup, status, version: '0', stepsDone: 10, loopSeconds: 2, model: { name: 'Ran' } as Model };
}

export const layout: FrameLayout = {
  surface: { x: [0, 1], y: [0, 1], size: [3, 3] },
  volume: { x: [0, 1], y: [0, 1], z: [-1, 0], size: [3, 2, 2] },
  start: 0,
  interval: 0.5,
  frameCount: 4,
  bytesPerFrame: 210,
};

export function frameAt(index: number): Frame {
  const field = (points: number) => ({
    scales: [1, 2, 3, 4, 5].map((scale) => (scale * points) / (index + 7)),
    values: Int16Array.from({ length: 5 * points }, (_, n) => 100 * index - n),
  });
  return { index, time: index / 2, surface: field(9), volume: field(12) };
}

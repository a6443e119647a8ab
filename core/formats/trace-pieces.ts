import { QUANTITIES } from '../model/schema.ts';
import type { Samples, TraceChunk, TraceSet } from '../model/traces.ts';
import { PIECE_BYTES } from './pieces.ts';

/** Cuts a chunk along time into ones that each hold, over all their quantities, no more than a piece. */
export function* splitChunk(chunk: TraceChunk): Generator<TraceChunk> {
  const { firstSample, sampleCount } = chunk;
  const bytes = QUANTITIES.reduce((sum, quantity) => sum + (chunk.data[quantity]?.byteLength ?? 0), 0);
  if (bytes <= PIECE_BYTES) {
    yield chunk;
    return;
  }

  const span = Math.max(1, Math.floor((PIECE_BYTES * sampleCount) / bytes));
  for (let from = 0; from < sampleCount; from += span) {
    const count = Math.min(span, sampleCount - from);
    yield { firstSample: firstSample + from, sampleCount: count, data: cutAll(chunk, from, count) };
  }
}

/** The part of a chunk from a sample on, if it has any. */
export function samplesFrom(chunk: TraceChunk, first: number): TraceChunk | undefined {
  const skipped = first - chunk.firstSample;
  const sampleCount = chunk.sampleCount - skipped;
  if (skipped <= 0) return chunk;
  return sampleCount > 0 ? { firstSample: first, sampleCount, data: cutAll(chunk, skipped, sampleCount) } : undefined;
}

/** Traces as far as a run got with them. */
export function firstSamples(traces: TraceSet, count: number): TraceSet {
  return count === traces.sampleCount ? traces : { ...traces, sampleCount: count, data: cutAll(traces, 0, count) };
}

function cutAll({ data, sampleCount }: TraceChunk | TraceSet, from: number, count: number): TraceChunk['data'] {
  const parts: TraceChunk['data'] = {};
  for (const quantity of QUANTITIES) {
    const samples = data[quantity];
    if (samples) parts[quantity] = cut(samples, sampleCount, from, count);
  }
  return parts;
}

/** Samples `from` to `from + count` of every channel, where each channel has `length` samples. */
function cut(samples: Samples, length: number, from: number, count: number): Samples {
  const channels = samples.length / length;
  const part = new (samples instanceof Float64Array ? Float64Array : Float32Array)(channels * count);
  for (let channel = 0; channel < channels; channel++) {
    part.set(samples.subarray(channel * length + from, channel * length + from + count), channel * count);
  }
  return part;
}

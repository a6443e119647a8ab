// Measures the error of a run at one frequency, against a much finer run of the same model.
import { sourceHistory } from '../../../core/model/pulse.ts';
import type { Model } from '../../../core/model/schema.ts';
import { emptyTraceSet, insertChunk, traceOf, type TraceSet } from '../../../core/model/traces.ts';
import { openBackend } from '../../../core/solver/backend.ts';
import { planRun } from '../../../core/solver/plan.ts';
import { runModel } from '../../../core/solver/run.ts';
import { nodeThreads } from '../../../main/io/threads.ts';

export interface Run {
  readonly model: Model;
  readonly traces: TraceSet;
}

export async function run(model: Model): Promise<Run> {
  let traces!: TraceSet;
  const { status, error } = await runModel(model, await openBackend('simd', undefined, nodeThreads()), {
    onSetup: (_, header) => void (traces = emptyTraceSet(header, 'double')),
    onTraces: (chunk) => insertChunk(traces, chunk),
  });
  if (status !== 'done') throw new Error(error);
  return { model, traces };
}

/** Degree 7, with a quarter more points than the standard mesh of degree 4. */
export function runReference(model: Model): Promise<Run> {
  const { pointsPerWavelength } = planRun({ ...model, accuracy: 'standard', mesh: undefined });
  return run({ ...model, mesh: { degree: 7, pointsPerWavelength: 1.25 * pointsPerWavelength } });
}

/** A station's three components for a source of one frequency, as real and imaginary parts. */
function response({ model, traces }: Run, station: number, omega: number): number[] {
  const transform = (valueAt: (sample: number, time: number) => number) => {
    let [real, imaginary] = [0, 0];
    for (let sample = 0; sample < traces.sampleCount; sample++) {
      const time = sample * traces.interval;
      // The last fifth fades out, so that where the run happens to stop makes no difference.
      const fade = Math.sin((Math.PI / 2) * Math.min(Math.max(5 * (1 - time / model.duration), 0), 1)) ** 2;
      real += fade * valueAt(sample, time) * Math.cos(omega * time);
      imaginary -= fade * valueAt(sample, time) * Math.sin(omega * time);
    }
    return [real, imaginary];
  };
  const history = sourceHistory(model.sources[0], model);
  const [c, s] = transform((_, time) => history(time));
  return [0, 1, 2].flatMap((component) => {
    const trace = traceOf(traces, 'displacement', station, component);
    const [a, b] = transform((sample) => trace[sample]);
    return [(a * c + b * s) / (c * c + s * s), (b * c - a * s) / (c * c + s * s)];
  });
}

/** The misfit at the worst station. Leapfrog only relabels frequencies, so the reference's step is undone exactly. */
export function errorAt(frequency: number, tested: Run, reference: Run): number {
  const omega = 2 * Math.PI * frequency;
  const { interval, stations } = reference.traces;
  const errors = stations.map((_, station) => {
    const exact = response(reference, station, (2 / interval) * Math.asin((omega * interval) / 2));
    return Math.hypot(...response(tested, station, omega).map((value, n) => value - exact[n])) / Math.hypot(...exact);
  });
  return Math.max(...errors);
}

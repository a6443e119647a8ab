import { emptyTraceSet } from '../../../core/model/traces.ts';

/** Displacement and velocity of many magnitudes, on a time axis that passes through zero. */
export function sampleTraces(codes = [['XX', 'A']], precision: 'single' | 'double' = 'double') {
  const stations = codes.map(([network, name], index) => ({ network, name, position: [index, -2.5, 0] as const }));
  const quantities = ['displacement', 'velocity'] as const;
  const traces = emptyTraceSet({ start: -0.03, interval: 0.01, sampleCount: 20, stations, quantities }, precision);
  Object.values(traces.data).forEach((samples, q) => {
    for (let n = 0; n < samples.length; n++) samples[n] = Math.sin(n + q) * 10 ** -(n % 30);
  });
  return traces;
}

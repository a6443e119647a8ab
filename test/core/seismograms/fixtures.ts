import type { Quantity } from '../../../core/model/schema.ts';
import { emptyTraceSet, traceOf, type Station } from '../../../core/model/traces.ts';
import { validateModel } from '../../../core/model/validate.ts';
import { DEFAULT_DISPLAY, NO_FILTER, type Display, type Processing } from '../../../core/seismograms/settings.ts';
import type { ShownRun } from '../../../core/seismograms/shown-run.ts';
import { Study } from '../../../core/seismograms/study.ts';
import type { ViewRequest } from '../../../core/seismograms/views/view.ts';

const MODEL = validateModel({
  lobatto: 1,
  name: 'Test / site',
  domain: { x: [-9000, 9000], y: [-9000, 9000], depth: 6000 },
  frequency: 2,
  duration: 10,
  layers: [{ vp: 6000, vs: 3464, rho: 2700 }],
  sources: [{ at: { x: 0, y: 0, depth: 2000 }, mechanism: { strike: 0, dip: 90, rake: 0, moment: 1e18 } }],
});

export const pulse = (time: number) => Math.exp(-(((time - 4) / 0.5) ** 2));

export function station(name: string, x: number, y: number, z = 0, network = 'XX'): Station {
  return { network, name, position: [x, y, z] };
}

export function line(count: number): Station[] {
  return Array.from({ length: count }, (_, index) =>
    station(`R${index + 1}`, 3 * (count - index), 4 * (count - index)),
  );
}

/** Station A moves straight away from the source by 5 units, and up by 2. */
const AWAY_AND_UP: (time: number, component: number, at: Station) => number = (time, component) =>
  [3, 4, 2][component] * pulse(time);

export function makeRun({
  id = 1,
  stations = [station('A', 3000, 4000), station('B', 0, -1000)],
  start = 0,
  interval = 0.01,
  sampleCount = 1001,
  samplesReady = undefined as number | undefined,
  quantity = 'velocity' as Quantity,
  band = 2,
  motion = AWAY_AND_UP,
} = {}): ShownRun {
  const traces = emptyTraceSet({ start, interval, sampleCount, stations, quantities: [quantity] }, 'double');
  stations.forEach((at, index) => {
    for (const component of [0, 1, 2]) {
      const trace = traceOf(traces, quantity, index, component);
      for (let n = 0; n < (samplesReady ?? sampleCount); n++) trace[n] = motion(start + n * interval, component, at);
    }
  });
  const sources = [{ name: 'S1', position: [0, 0, -2000] as const }];
  return { id, label: `Run ${id}`, model: MODEL, band, sources, traces, samplesReady: samplesReady ?? sampleCount };
}

export function studyOf(run: ShownRun, overlay?: ShownRun, processing: Partial<Processing> = {}): Study {
  return new Study(run, overlay, {
    quantity: 'velocity',
    frame: 'geographic',
    source: 0,
    filter: NO_FILTER,
    ...processing,
  });
}

export function requestOf(study: Study, display: Partial<Display> = {}, rest: Partial<ViewRequest> = {}): ViewRequest {
  return {
    study,
    display: { ...DEFAULT_DISPLAY, ...display },
    station: 0,
    zoom: {},
    size: { width: 800, height: 500 },
    ...rest,
  };
}

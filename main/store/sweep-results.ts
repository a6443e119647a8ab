import { stationCode } from '../../core/exports/figure/format.ts';
import type { ExportedRun } from '../../core/formats/exported-run.ts';
import type { Quantity } from '../../core/model/schema.ts';
import { COMPONENTS, quantitiesAt, traceOf, type TraceSet } from '../../core/model/traces.ts';
import { type Peak, peaksOf } from '../../core/sweep/peaks.ts';
import type { SweepResults } from '../../core/sweep/results.ts';
import type { RunState } from '../../core/sweep/tables.ts';
import type { Project } from './project.ts';

/** The components of one quantity at one station. */
export interface StationTraces extends Pick<TraceSet, 'start' | 'interval'> {
  readonly components: readonly Float32Array[];
}

export interface StationQuery {
  readonly id: number;
  /** Its code, with its network. */
  readonly station: string;
  readonly quantity: Quantity;
}

/** A sweep in a project, for the writer of its tables and surveys. */
export function resultsOf({ runs, results, sweeps }: Project, id: number): SweepResults {
  const members = sweeps.members(id);
  return {
    outline: sweeps.outline(id),
    stateOf({ number }): RunState {
      const { status, error, facts } = runs.summary(members[number - 1]);
      return { ...runs.details(members[number - 1])?.record, status, error, stations: facts?.stations };
    },
    async load({ number }): Promise<ExportedRun> {
      const record = runs.details(members[number - 1])?.record;
      if (!record) throw new RangeError(`Run ${number} of the sweep has no record.`);
      return { traces: await results.traces(members[number - 1]), model: record.model, sources: record.sources };
    },
  };
}

/** A piece at a time, so that a run of any size can be gone through. */
export async function storedPeaks({ results }: Project, id: number): Promise<Peak[]> {
  const largest = new Map<Quantity, Peak[]>();
  for await (const { traces } of results.spans(id)) {
    const [[quantity], peaks] = [traces.quantities, peaksOf(traces)];
    const earlier = largest.get(quantity);
    largest.set(quantity, earlier?.map((peak, at) => (peak.value < peaks[at].value ? peaks[at] : peak)) ?? peaks);
  }
  return [...largest.values()].flat();
}

/** Nothing, if the run did not record that. */
export async function stationTraces(
  { runs, results }: Project,
  { id, station, quantity }: StationQuery,
): Promise<StationTraces | undefined> {
  const header = runs.details(id)?.header;
  const index = header?.stations.findIndex((other) => stationCode(other) === station) ?? -1;
  if (!header || index < 0 || !quantitiesAt(header, index).includes(quantity)) return undefined;
  const components = COMPONENTS[quantity].map(() => new Float32Array(header.sampleCount));
  for await (const { traces, firstSample } of results.spans(id, quantity))
    components.forEach((samples, component) => samples.set(traceOf(traces, quantity, index, component), firstSample));
  return { start: header.start, interval: header.interval, components };
}

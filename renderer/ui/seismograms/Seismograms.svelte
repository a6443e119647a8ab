<script lang="ts">
  import { untrack } from 'svelte';
  import { choices } from './choices.svelte.ts';
  import BandWarning from './controls/BandWarning.svelte';
  import CompareBar from './controls/CompareBar.svelte';
  import Options from './controls/Options.svelte';
  import Toolbar from './controls/Toolbar.svelte';
  import ExportMenu from './export/ExportMenu.svelte';
  import type { Saver } from './export/exporters.ts';
  import { rezoomed, type Figure, type Zoom } from '../../../core/exports/figure/figure.ts';
  import { followTheme } from './figure/theme-palette.svelte.ts';
  import type { Intent } from './gestures.ts';
  import { Growth } from './growth.svelte.ts';
  import { LatestWork } from './latest-work.svelte.ts';
  import { OverlayLoader } from './overlay.svelte.ts';
  import Plot from './Plot.svelte';
  import { quantityAt } from '../../../core/seismograms/quantities.ts';
  import type { Range } from '../../../core/exports/figure/range.ts';
  import { filterProblem, NO_FILTER } from '../../../core/seismograms/settings.ts';
  import type { ShownRun } from '../../../core/seismograms/shown-run.ts';
  import { Study } from '../../../core/seismograms/study.ts';
  import type { ViewRequest } from '../../../core/seismograms/views/view.ts';
  import { VIEWS } from '../../../core/seismograms/views/views.ts';

  interface Props extends Saver {
    run: ShownRun;
    others: readonly { id: number; label: string }[];
    loadrun: (id: number) => Promise<ShownRun>;
    overlayId?: number | undefined;
    onrerunfiner: () => void;
    time?: number | undefined;
    selectedStation?: number | undefined;
    theme: 'light' | 'dark';
  }
  let {
    run: newest,
    others,
    loadrun,
    overlayId = $bindable(),
    onrerunfiner,
    time = $bindable(),
    selectedStation = $bindable(),
    theme,
    onsave,
    onsavemany,
  }: Props = $props();

  const READOUT_HEIGHT = 18;

  const { display } = choices;
  const growth = new Growth();
  const loader = new OverlayLoader();
  const drawing = new LatestWork<Figure>({ onspent: growth.spend });
  let width = $state(0);
  let height = $state(0);
  const themed = followTheme(() => theme);
  const { palette } = $derived(themed);
  let exportError = $state<string>();

  const run = $derived(growth.shown(newest));
  const runId = $derived(run.id);
  const view = $derived(VIEWS[display.view]);
  const stationCount = $derived(run.traces.stations.length);
  const station = $derived(selectedStation !== undefined && selectedStation < stationCount ? selectedStation : 0);
  const size = $derived({ width, height: height - READOUT_HEIGHT });

  const wantedOverlay = $derived(overlayId === runId ? undefined : overlayId);
  const overlay = $derived(loader.run?.id === wantedOverlay ? loader.run : undefined);
  const filterError = $derived(filterProblem(choices.filter, overlay ? [run, overlay] : [run]));
  const quantity = $derived(
    quantityAt(run.traces, station, display.view === 'response' ? 'acceleration' : choices.quantity),
  );
  /** A hydrophone or a fibre has no response spectrum. */
  const lacksMotion = $derived(display.view === 'response' && quantity !== 'acceleration');
  const study = $derived(
    new Study(run, overlay, {
      quantity,
      frame: choices.frame,
      source: choices.source < run.sources.length ? choices.source : 0,
      filter: filterError ? NO_FILTER : choices.filter,
    }),
  );

  // Each kind of axis keeps its own zoom, so the time window carries over from the traces to a section.
  let ranges = $state.raw<Partial<Record<string, Range>>>({});
  const xKey = $derived(`${runId} ${view.axis}`);
  const yKey = $derived(`${runId} ${display.view} ${display.order} ${study.members.length} ${study.processing.source}`);
  const zoom: Zoom = $derived({ x: ranges[xKey], y: ranges[yKey] });

  const request: ViewRequest | undefined = $derived(
    stationCount > 0 && !lacksMotion && run.samplesReady > 1 && size.width > 0 && size.height > 0
      ? { study, display: { ...display }, station, zoom, size }
      : undefined,
  );
  const figure = $derived(drawing.result && drawing.current ? rezoomed(drawing.result, zoom) : drawing.result);
  const problem = $derived(
    exportError ?? loader.error ?? drawing.error ?? (filterError && `Not filtered. ${filterError}`),
  );

  $effect(() => growth.offer(newest));
  $effect(() => {
    const id = wantedOverlay;
    untrack(() => void loader.load(id, loadrun));
  });
  $effect(() => {
    if (!request) drawing.clear();
    else drawing.request(JSON.stringify([runId, overlay?.id, study.processing, request.display]), view.figure(request));
  });
  $effect(() => () => drawing.clear());
  $effect(() => {
    const selected = station;
    untrack(() => {
      const y = request && view.reveal?.({ ...request, station: selected });
      if (y) ranges = { ...ranges, [yKey]: y };
    });
  });

  function select(index: number): void {
    selectedStation = index;
  }

  function onintent(intent: Intent): void {
    if (intent.station !== undefined) select(intent.station);
    if (intent.time !== undefined) {
      const { start, interval } = run.traces;
      time =
        start + interval * Math.min(Math.max(Math.round((intent.time - start) / interval), 0), run.samplesReady - 1);
    }
    if (!intent.zoom || !figure || !drawing.current) return;
    const { x, y } = { ...zoom, ...intent.zoom };
    // Zoomed right out is as good as not zoomed, except for spectra, which start on less than their whole axis.
    const whole = (range?: Range, limits?: Range): boolean => String(range) === String(limits);
    ranges = {
      ...ranges,
      [xKey]: whole(x, figure.x.limits) && !figure.x.log ? undefined : x,
      [yKey]: whole(y, figure.stack?.limits) ? undefined : y,
    };
  }
</script>

<section class="seismograms" aria-label="Seismograms">
  {#if stationCount === 0}
    <div class="empty">
      <h3>This run has no receivers</h3>
      <p class="muted">Add receivers to the model and run it again to get seismograms.</p>
    </div>
  {:else}
    <Toolbar {study} {station} onselect={select} filterInvalid={filterError !== undefined}>
      <Options {study} axis={figure?.x} onrange={(x) => onintent({ zoom: { x } })} />
      <ExportMenu {request} {palette} {onsave} {onsavemany} bind:error={exportError} />
    </Toolbar>
    <BandWarning {run} high={choices.filter.high} onfilter={(high) => (choices.filter = { ...choices.filter, high })} />
    {#if problem}
      <p class="problem" role="alert">
        {problem}
        {#if exportError}<button class="quiet" onclick={() => (exportError = undefined)}>Dismiss</button>{/if}
      </p>
    {/if}
    <div class="stage" bind:clientWidth={width} bind:clientHeight={height}>
      {#if run.samplesReady <= 1}
        <div class="empty">
          <h3>No samples yet</h3>
          <p class="muted">
            The traces of {stationCount === 1 ? 'the receiver' : `${stationCount} receivers`} grow here as the run advances.
          </p>
        </div>
      {:else if lacksMotion}
        <div class="empty">
          <h3>This station records no motion</h3>
          <p class="muted">A response spectrum needs displacement, velocity or acceleration.</p>
        </div>
      {:else if figure && palette}
        <Plot
          {figure}
          {station}
          {stationCount}
          cursor={figure.x.log ? undefined : { time, interval: run.traces.interval }}
          {size}
          {palette}
          busy={drawing.busy}
          {onintent}
          onspent={growth.spend}
        />
      {/if}
      {#if drawing.progress !== undefined}<progress aria-label="Processing" value={drawing.progress}></progress>{/if}
      {#if zoom.x ?? zoom.y}
        <button class="quiet reset" onclick={() => onintent({ zoom: { x: undefined, y: undefined } })}>
          Reset zoom
        </button>
      {/if}
    </div>
    <CompareBar
      {study}
      {station}
      {others}
      bind:overlayId
      loading={loader.loading}
      drawing={drawing.busy}
      onselect={select}
      {onrerunfiner}
      onspent={growth.spend}
    />
  {/if}
</section>

<style>
  .seismograms {
    display: flex;
    flex-direction: column;
    width: 100%;
    height: 100%;
    background: var(--canvas);
    container-type: size;
  }

  .stage {
    position: relative;
    flex: 1;
    min-height: 0;
    overflow: hidden;
  }

  .empty {
    display: grid;
    place-content: center;
    gap: 4px;
    height: 100%;
    padding: 16px;
    text-align: center;
  }

  h3,
  p {
    margin: 0;
    font-size: inherit;
  }

  .problem {
    padding: 3px 10px;
    border-bottom: 1px solid var(--border);
    background: color-mix(in srgb, var(--danger) 9%, var(--panel));
    color: var(--danger);
  }

  progress {
    position: absolute;
    inset: 0 0 auto;
    width: 100%;
    height: 2px;
    appearance: none;
  }

  progress::-webkit-progress-bar {
    background: none;
  }

  progress::-webkit-progress-value {
    background: var(--accent);
  }

  .reset {
    position: absolute;
    right: 4px;
    bottom: 1px;
    min-height: 18px;
    background: var(--canvas);
    color: var(--accent);
    font-size: var(--text-small);
  }
</style>

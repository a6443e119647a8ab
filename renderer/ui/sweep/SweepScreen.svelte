<script lang="ts">
  import { capitalised } from '../../../core/exports/figure/format.ts';
  import type { Quantity } from '../../../core/model/schema.ts';
  import { quantityName } from '../../../core/model/traces.ts';
  import { type PeakChannel, PeakTally } from '../../../core/sweep/peaks.ts';
  import type { SweepOutline } from '../../../core/sweep/sweep.ts';
  import { spreadTable } from '../../../core/sweep/tables.ts';
  import FigureView from '../answers/FigureView.svelte';
  import SaveMenu from '../answers/SaveMenu.svelte';
  import { main } from '../state/main-process.ts';
  import { getWorkbench } from '../state/workbench.svelte.ts';
  import EmptyState from '../widgets/EmptyState.svelte';
  import { type Chosen, codeOf, overlayFigure, spreadFigure } from './figures.ts';
  import { Gathering } from './gathering.svelte.ts';
  import SweepTable from './SweepTable.svelte';

  const { id, outline }: { id: number; outline: SweepOutline } = $props();
  const workbench = getWorkbench();
  let chosen = $state(0);
  let wanted = $state<{ station?: string; quantity?: Quantity }>({});

  const members = $derived(workbench.project.runs.filter(({ member }) => member?.of === id).toReversed());
  const chosenId = $derived(members[chosen]?.id);
  const done = $derived(members.flatMap((run) => (run.status === 'done' ? [run.id] : [])));

  const peaks = new Gathering(main.stationPeaks);
  const spreads = $derived.by(() => {
    const tally = new PeakTally();
    for (const own of peaks.answers?.values() ?? []) tally.add(own);
    return tally.spreads();
  });
  const quantities = $derived([...new Set(spreads.map((spread) => spread.quantity))]);
  const quantity = $derived(quantities.find((other) => other === wanted.quantity) ?? quantities.at(0));
  const shownSpreads = $derived(spreads.filter((spread) => spread.quantity === quantity));
  const stations = $derived([...new Set(shownSpreads.map(codeOf))]);
  const station = $derived(stations.find((other) => other === wanted.station) ?? stations.at(0));

  const traces = $derived.by(() => {
    const query = station !== undefined && quantity && { station, quantity };
    return query ? new Gathering((run) => main.stationTraces({ id: run, ...query })) : undefined;
  });
  const overlaid = $derived([...(traces?.answers?.values() ?? [])].filter((own) => own !== undefined));
  const tablePeaks = $derived.by(() => {
    const here = (peak: PeakChannel): boolean => peak.quantity === quantity && codeOf(peak) === station;
    const directions = shownSpreads.filter(here).map(({ direction }) => direction);
    const all = new Map(Array.from(peaks.answers ?? [], ([run, own]) => [run, own.filter(here)]));
    return {
      headings: directions.map((direction) => `Peak ${direction}`),
      of: (run: number) => directions.map((_, column) => all.get(run)?.[column]?.value),
    };
  });

  function chosenOf<Value>(answers?: ReadonlyMap<number, Value | undefined>): Chosen<Value> | undefined {
    const value = answers?.get(chosenId);
    return value === undefined ? undefined : { label: `No. ${chosen + 1}`, value };
  }

  $effect(() => peaks.want(done));
  $effect(() => traces?.want(done));
</script>

<div class="sweep" aria-busy={peaks.isBusy || traces?.isBusy}>
  <section aria-label="Runs" class="runs">
    <div class="toolbar">
      <span class="clipped" title={outline.runs[chosen].label}>No. {chosen + 1}: {outline.runs[chosen].label}</span>
      <button onclick={() => workbench.showRun(chosenId)}>Open this run</button>
    </div>
    <SweepTable {outline} {members} peaks={tablePeaks} bind:chosen />
    {#if quantity}
      {const spread = $derived(spreadFigure(shownSpreads, chosenOf(peaks.answers)))}
      <div class="spread">
        <div class="toolbar">
          <h3 class="section-title">Median and spread</h3>
          <SaveMenu label="Export the peaks" stem="peaks" figure={spread} csv={() => spreadTable(spreads)} />
        </div>
        <FigureView figure={spread} />
      </div>
    {/if}
  </section>
  <section aria-label="Traces">
    {#if quantity && station !== undefined}
      {const overlay = $derived(overlayFigure(station, quantity, overlaid, chosenOf(traces?.answers)))}
      <div class="toolbar">
        <select aria-label="Station" bind:value={() => station, (code) => (wanted.station = code)}>
          {#each stations as code (code)}<option>{code}</option>{/each}
        </select>
        <select aria-label="Quantity" bind:value={() => quantity, (name) => (wanted.quantity = name)}>
          {#each quantities as name (name)}<option value={name}>{capitalised(quantityName(name))}</option>{/each}
        </select>
        <SaveMenu label="Export the traces" stem={station} figure={overlay} />
      </div>
      <FigureView figure={overlay} />
    {:else if done.length === 0}
      <EmptyState title="No run is done yet" hint="The traces of each are laid over the others here as it ends." />
    {:else if peaks.isBusy}
      <EmptyState title="Reading the traces…" />
    {:else}
      <EmptyState title="No stations" hint="Add receivers to the model to compare its runs." />
    {/if}
  </section>
</div>

<style>
  .sweep {
    display: flex;
    flex: 1;
    min-height: 0;
    background: var(--panel);
  }
  section,
  .spread {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }
  .runs {
    flex: none;
    width: 52%;
    border-right: 1px solid var(--border);
  }
  .toolbar {
    flex-wrap: nowrap;
  }
  .spread {
    flex: 1.3;
    border-top: 1px solid var(--border);
  }
  h3,
  span {
    flex: 1;
  }
  select {
    max-width: 40%;
  }
</style>

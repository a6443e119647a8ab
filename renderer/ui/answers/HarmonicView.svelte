<script lang="ts">
  import type { Zoom } from '../../../core/exports/figure/figure.ts';
  import { figures, stationCode } from '../../../core/exports/figure/format.ts';
  import { geoTiffOf } from '../../../core/exports/geotiff-map.ts';
  import { stationFigure } from '../../../core/exports/response/harmonic-figures.ts';
  import { amplificationMap } from '../../../core/exports/response/maps.ts';
  import { responseCsv } from '../../../core/exports/response/tables.ts';
  import type { Model } from '../../../core/model/schema.ts';
  import type { HarmonicResult } from '../../../core/response/results.ts';
  import { getWorkbench } from '../state/workbench.svelte.ts';
  import EmptyState from '../widgets/EmptyState.svelte';
  import { choices } from './choices.svelte.ts';
  import Convergence from './Convergence.svelte';
  import FigureView from './FigureView.svelte';
  import MapView from './MapView.svelte';
  import Panes from './Panes.svelte';
  import SaveMenu from './SaveMenu.svelte';

  const { model, result }: { model: Model; result: HarmonicResult } = $props();
  const workbench = getWorkbench();
  let zoom = $state.raw<Zoom>({});

  const lines = $derived(result.lines.toSorted((a, b) => a.frequency - b.frequency));
  const place = $derived(
    Math.max(
      lines.findIndex(({ frequency }) => frequency === choices.frequency),
      0,
    ),
  );
  const station = $derived(Math.min(workbench.selectedStation ?? 0, result.stations.length - 1));
  const shown = $derived(amplificationMap(model, result, lines[place]));
  const figure = $derived(shown.figure({ zoom, station }));

  function choose(index: number): void {
    choices.frequency = lines[index].frequency;
  }
</script>

<Panes share={0.46}>
  {#snippet map()}
    <div class="toolbar">
      <select aria-label="Frequency" bind:value={() => place, choose}>
        {#each lines as { frequency }, index (index)}<option value={index}>{figures(frequency, 6)} Hz</option>{/each}
      </select>
      {#if lines.length > 1}
        <input
          type="range"
          aria-label="Step through the frequencies"
          max={lines.length - 1}
          bind:value={() => place, choose}
        />
      {/if}
      <SaveMenu
        label="Export the map"
        stem={shown.stem}
        {figure}
        csv={shown.csv}
        geotiff={() => geoTiffOf(shown.stem, model, result.grid, shown.bands())}
      />
    </div>
    <MapView answer={result} {figure} bind:zoom />
  {/snippet}
  {#snippet side()}
    {#if station < 0}
      <EmptyState title="No stations" hint="Add receivers on or in solid ground to get their amplitude and phase." />
    {:else}
      {const curves = $derived(stationFigure(result, station))}
      <div class="toolbar">
        <select aria-label="Station" bind:value={() => station, (index) => (workbench.selectedStation = index)}>
          {#each result.stations as other, index (index)}<option value={index}>{stationCode(other)}</option>{/each}
        </select>
        <SaveMenu label="Export the response" stem="response" figure={curves} csv={() => responseCsv(result)} />
      </div>
      <FigureView figure={curves} />
    {/if}
    <Convergence answer={result} />
  {/snippet}
</Panes>

<style>
  select {
    max-width: 60%;
  }
  input {
    flex: 1;
    max-width: 260px;
  }
</style>

<script lang="ts">
  import type { Zoom } from '../../../core/exports/figure/figure.ts';
  import { capitalised } from '../../../core/exports/figure/format.ts';
  import { geoTiffOf } from '../../../core/exports/geotiff-map.ts';
  import { STATIC_MAPS, staticMap } from '../../../core/exports/response/maps.ts';
  import { DISPLACEMENT_COLOURS } from '../../../core/exports/response/static-figures.ts';
  import type { Model } from '../../../core/model/schema.ts';
  import type { StaticResult } from '../../../core/response/results.ts';
  import { getWorkbench } from '../state/workbench.svelte.ts';
  import { choices, lookFor } from './choices.svelte.ts';
  import Convergence from './Convergence.svelte';
  import LookFields from './LookFields.svelte';
  import MapView from './MapView.svelte';
  import OffsetsTable from './OffsetsTable.svelte';
  import Panes from './Panes.svelte';
  import SaveMenu from './SaveMenu.svelte';

  const { model, result }: { model: Model; result: StaticResult } = $props();
  const workbench = getWorkbench();
  let zoom = $state.raw<Zoom>({});

  const shown = $derived(staticMap(choices.map, model, result, lookFor(model)));
  const figure = $derived(shown.figure({ zoom, station: workbench.selectedStation, colour: choices.colour }));
</script>

<Panes share={0.32}>
  {#snippet map()}
    <div class="toolbar">
      <div class="segments" role="group" aria-label="Map of">
        {#each STATIC_MAPS as name (name)}
          <button aria-pressed={choices.map === name} onclick={() => (choices.map = name)}>
            {capitalised(name.replaceAll('-', ' '))}
          </button>
        {/each}
      </div>
      {#if choices.map === 'displacement'}
        <label>
          Colour
          <select bind:value={choices.colour}>
            {#each DISPLACEMENT_COLOURS as colour (colour)}<option value={colour}>{capitalised(colour)}</option>{/each}
          </select>
        </label>
      {/if}
      <SaveMenu
        label="Export the map"
        stem={shown.stem}
        {figure}
        csv={shown.csv}
        geotiff={() => geoTiffOf(shown.stem, model, result.grid, shown.bands())}
      />
    </div>
    {#if choices.map !== 'displacement'}
      <div class="toolbar"><LookFields {model} withWavelength={choices.map === 'fringes'} /></div>
    {/if}
    <MapView answer={result} {figure} bind:zoom />
  {/snippet}
  {#snippet side()}
    <OffsetsTable {result} />
    <Convergence answer={result} />
  {/snippet}
</Panes>

<script lang="ts">
  import { stationCode } from '../../../core/exports/figure/format.ts';
  import { offsetsCsv } from '../../../core/exports/response/tables.ts';
  import { unitFor } from '../../../core/exports/response/units.ts';
  import { largestMagnitude } from '../../../core/model/largest-magnitude.ts';
  import type { StaticResult } from '../../../core/response/results.ts';
  import { getWorkbench } from '../state/workbench.svelte.ts';
  import EmptyState from '../widgets/EmptyState.svelte';
  import { moveAmong } from '../widgets/roving.ts';
  import SaveMenu from './SaveMenu.svelte';

  const MOST_ROWS = 300;

  const { result }: { result: StaticResult } = $props();
  const workbench = getWorkbench();
  let sought = $state('');

  const largest = $derived(largestMagnitude(result.offsets.flat()));
  const unit = $derived(unitFor(largest));
  /** Four figures of the largest, so that the points line up. */
  const decimals = $derived(
    largest > 0 ? Math.min(Math.max(3 - Math.floor(Math.log10(largest / unit.metres)), 0), 9) : 0,
  );
  const found = $derived(
    result.stations
      .map((station, index) => ({ index, code: stationCode(station) }))
      .filter(({ code }) => code.toLowerCase().includes(sought.trim().toLowerCase())),
  );
  const rows = $derived(found.filter(({ index }, place) => place < MOST_ROWS || index === workbench.selectedStation));
  const focusable = $derived((rows.find(({ index }) => index === workbench.selectedStation) ?? rows.at(0))?.index);

  function cell(metres: number): string {
    return (metres / unit.metres)
      .toFixed(decimals)
      .replace(/^-(?=[0.]*$)/, '')
      .replace('-', '−');
  }
</script>

{#if result.stations.length === 0}
  <EmptyState title="No stations" hint="Add receivers on or in solid ground to get their offsets." />
{:else}
  <div class="toolbar">
    <h3 class="section-title">Offsets</h3>
    <input type="search" aria-label="Find a station" placeholder="Find a station" bind:value={sought} />
    <SaveMenu label="Export the offsets" stem="offsets" csv={() => offsetsCsv(result)} />
  </div>
  <div class="number-table">
    <table role="grid" aria-label="Offsets">
      <thead>
        <tr>
          <th>Station</th>
          {#each ['East', 'North', 'Up'] as name (name)}<th>{name} ({unit.name})</th>{/each}
        </tr>
      </thead>
      <tbody {@attach moveAmong('row')}>
        {#each rows as { index, code } (index)}
          {const selected = $derived(index === workbench.selectedStation)}
          <tr
            aria-selected={selected}
            tabindex={index === focusable ? 0 : -1}
            onclick={() => (workbench.selectedStation = index)}
            {@attach (row) => void (selected && row.scrollIntoView({ block: 'nearest' }))}
          >
            <td class="clipped" title={code}>{code}</td>
            {#each result.offsets[index] as metres, axis (axis)}<td>{cell(metres)}</td>{/each}
          </tr>
        {/each}
      </tbody>
    </table>
    {#if found.length > rows.length}
      <p class="muted">And {(found.length - rows.length).toLocaleString('en')} more, which the export holds too.</p>
    {/if}
  </div>
{/if}

<style>
  input {
    flex: 1;
    width: 60px;
  }
  p {
    margin: 6px 10px;
  }
</style>

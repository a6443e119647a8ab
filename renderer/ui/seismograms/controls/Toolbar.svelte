<script lang="ts">
  import type { Snippet } from 'svelte';
  import { isVector } from '../../../../core/formats/exported-run.ts';
  import type { Quantity } from '../../../../core/model/schema.ts';
  import { quantityName } from '../../../../core/model/traces.ts';
  import { FRAMES } from '../../../../core/seismograms/channels.ts';
  import { choices } from '../choices.svelte.ts';
  import { capitalised } from '../../../../core/exports/figure/format.ts';
  import { quantitiesOn, sourceAt, stationsWith } from '../../../../core/seismograms/quantities.ts';
  import type { ViewName } from '../../../../core/seismograms/settings.ts';
  import type { Study } from '../../../../core/seismograms/study.ts';
  import { ORDINATES } from '../../../../core/seismograms/views/response.ts';
  import { VIEWS } from '../../../../core/seismograms/views/views.ts';
  import FilterControls from './FilterControls.svelte';
  import StationPicker from './StationPicker.svelte';

  interface Props {
    study: Study;
    station: number;
    onselect: (station: number) => void;
    filterInvalid: boolean;
    /** The menus at the right-hand end. */
    children: Snippet;
  }
  const { study, station, onselect, filterInvalid, children }: Props = $props();

  const { display } = choices;
  const viewNames = Object.keys(VIEWS) as ViewName[];
  const recorded = $derived(study.run.traces.quantities);
  const quantityGroups = $derived(
    Map.groupBy(quantitiesOn(study.run.traces), (quantity) => (recorded.includes(quantity) ? 'Recorded' : 'Derived')),
  );

  /** If the station lacks the quantity, the first that has it is selected. */
  function show(quantity: Quantity): void {
    const { traces } = study.run;
    choices.quantity = quantity;
    if (!sourceAt(traces, station, quantity)) onselect(stationsWith(traces, quantity)[0]);
  }
</script>

<div class="toolbar">
  <div class="segments" role="group" aria-label="View">
    {#each viewNames as name (name)}
      <button aria-pressed={display.view === name} onclick={() => (display.view = name)}>{VIEWS[name].label}</button>
    {/each}
  </div>
  <select class="view-list" aria-label="View" bind:value={display.view}>
    {#each viewNames as name (name)}<option value={name}>{VIEWS[name].label}</option>{/each}
  </select>
  <StationPicker {study} {station} {onselect} />
  {#if VIEWS[display.view].stacked && study.channels.length > 1}
    <select aria-label="Component" title="Component" bind:value={display.channel}>
      {#each study.channels as { code }, index (index)}<option value={index}>{code}</option>{/each}
    </select>
  {/if}

  <div class="processing">
    {#if display.view === 'response' && study.processing.quantity === 'acceleration'}
      <select class="quantity" aria-label="Ordinate" bind:value={display.ordinate}>
        {#each Object.entries(ORDINATES) as [ordinate, { name, unit }] (ordinate)}
          <option value={ordinate} title={name}>{ordinate} ({unit})</option>
        {/each}
      </select>
    {:else}
      <select class="quantity" aria-label="Quantity" bind:value={() => study.processing.quantity, show}>
        {#each quantityGroups as [label, quantities] (label)}
          <optgroup {label}>
            {#each quantities as quantity (quantity)}<option value={quantity}>
                {capitalised(quantityName(quantity))}
              </option>{/each}
          </optgroup>
        {/each}
      </select>
    {/if}
    <select
      aria-label="Rotation"
      title="East, north and up; or radial, transverse and up"
      disabled={!isVector(study.processing.quantity)}
      bind:value={choices.frame}
    >
      {#each Object.entries(FRAMES) as [frame, channels] (frame)}
        <option value={frame}>{channels.map(({ code }) => code).join(' ')}</option>
      {/each}
    </select>
    <FilterControls bind:filter={choices.filter} band={study.band} invalid={filterInvalid} />
  </div>

  <div class="menus">{@render children()}</div>
</div>

<style>
  .processing,
  .menus {
    display: flex;
    align-items: center;
    gap: 6px;
  }

  .processing {
    flex-wrap: wrap;
  }

  .menus {
    margin-left: auto;
  }

  select {
    padding: 0 4px;
  }

  .quantity {
    min-width: 116px;
  }

  .view-list {
    display: none;
  }

  @container (width < 1220px) {
    .processing {
      order: 1;
      width: 100%;
    }
  }

  @container (width < 740px) {
    .segments {
      display: none;
    }

    .view-list {
      display: block;
    }
  }
</style>

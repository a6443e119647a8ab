<script lang="ts">
  import { length, stationCode } from '../../../../core/exports/figure/format.ts';
  import { searchStations } from '../station-search.ts';
  import type { Study } from '../../../../core/seismograms/study.ts';

  interface Props {
    study: Study;
    station: number;
    onselect: (station: number) => void;
  }
  const { study, station, onselect }: Props = $props();

  /** Only this many are in the page at once, however many match. */
  const LISTED = 100;

  const id = $props.id();
  let open = $state(false);
  let query = $state<string>();
  let active = $state(0);
  let first = $state(0);

  const matches = $derived(open ? searchStations(study.stations, query ?? '') : []);
  const listed = $derived(matches.slice(first, first + LISTED));

  function show(typed: string | undefined): void {
    open = true;
    query = typed;
    first = typed === undefined ? Math.max(station - LISTED / 2, 0) : 0;
    active = typed === undefined ? station : 0;
  }

  function close(): void {
    open = false;
    query = undefined;
  }

  function choose(index: number | undefined): void {
    if (index === undefined) return;
    onselect(index);
    close();
  }

  function onkeydown(event: KeyboardEvent): void {
    const step = ({ ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 } as Partial<Record<string, number>>)[
      event.key
    ];
    if (step && !open) show(undefined);
    else if (step) {
      active = Math.max(Math.min(active + step, matches.length - 1), 0);
      first = Math.min(Math.max(first, active - LISTED + 1), active);
    } else if (event.key === 'Enter' && open) choose(matches.at(active));
    else if (event.key === 'Escape' && open) close();
    else return;
    event.preventDefault();
  }

  $effect(() => {
    if (open) document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' });
  });
</script>

<div class="picker">
  <button aria-label="Previous station" disabled={station === 0} onclick={() => onselect(station - 1)}>‹</button>
  <input
    role="combobox"
    aria-label="Station"
    aria-autocomplete="list"
    aria-expanded={open}
    aria-controls={id}
    aria-activedescendant={listed.length > 0 ? `${id}-${active}` : undefined}
    title="Type to search the stations"
    spellcheck="false"
    value={query ?? stationCode(study.stations[station])}
    onfocus={(event) => event.currentTarget.select()}
    onclick={(event) => {
      if (open) return;
      event.currentTarget.select();
      show(undefined);
    }}
    oninput={(event) => show(event.currentTarget.value)}
    onblur={close}
    {onkeydown}
  />
  <button
    aria-label="Next station"
    disabled={station === study.stations.length - 1}
    onclick={() => onselect(station + 1)}
  >
    ›
  </button>
  {#if open}
    <!-- The focus stays in the field, which handles the keys, while the pointer works the list. -->
    <div
      class="list"
      {id}
      role="listbox"
      aria-label="Stations"
      tabindex="-1"
      onpointerdown={(event) => event.preventDefault()}
    >
      {#each listed as index, place (index)}
        <div
          id="{id}-{first + place}"
          role="option"
          tabindex="-1"
          aria-selected={first + place === active}
          onpointerup={() => choose(index)}
        >
          <span class="code">{stationCode(study.stations[index])}</span>
          <span class="muted">{length(study.bearings[index].epicentral)}</span>
        </div>
      {:else}
        <p class="muted">No station matches.</p>
      {/each}
      {#if matches.length > listed.length}
        <p class="muted">{listed.length} of {matches.length}. Type to narrow the list.</p>
      {/if}
    </div>
  {/if}
</div>

<style>
  .picker {
    position: relative;
    display: flex;
  }

  button {
    width: 22px;
    padding: 0;
  }

  button:first-of-type {
    border-radius: var(--radius) 0 0 var(--radius);
  }

  button:last-of-type {
    border-radius: 0 var(--radius) var(--radius) 0;
  }

  input {
    width: 104px;
    border-inline-width: 0;
    border-radius: 0;
    text-overflow: ellipsis;
  }

  .list {
    position: absolute;
    top: calc(100% + 3px);
    z-index: 5;
    width: 230px;
    max-height: min(300px, 70cqh);
    padding: 3px;
    overflow-y: auto;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--panel);
    box-shadow: 0 6px 18px rgb(0 0 0 / 0.2);
  }

  [role='option'],
  p {
    display: flex;
    justify-content: space-between;
    gap: var(--gap);
    margin: 0;
    padding: 2px 7px;
    border-radius: 3px;
    white-space: nowrap;
    cursor: default;
  }

  [role='option']:hover,
  [aria-selected='true'] {
    background: var(--selection);
  }

  .code {
    overflow: hidden;
    text-overflow: ellipsis;
  }
</style>

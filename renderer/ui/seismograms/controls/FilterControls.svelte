<script lang="ts">
  import type { FilterSpec } from '../../../../core/signal/filter.ts';
  import { figures } from '../../../../core/exports/figure/format.ts';
  import NumberField from './NumberField.svelte';

  interface Props {
    filter: FilterSpec;
    band: number;
    invalid: boolean;
  }
  let { filter = $bindable(), band, invalid }: Props = $props();

  const edge = $derived(Number(band.toPrecision(3)));
  const beyond = $derived(Math.max(filter.low ?? 0, filter.high ?? 0) > edge);
</script>

<div role="group" aria-label="Filter">
  <span class="muted">Filter</span>
  <NumberField
    label="Low corner (Hz)"
    placeholder="low"
    value={filter.low}
    invalid={invalid && filter.low !== undefined}
    onchange={(low) => (filter = { ...filter, low })}
  />
  <span class="muted">–</span>
  <NumberField
    label="High corner (Hz)"
    placeholder="high"
    value={filter.high}
    invalid={invalid && filter.high !== undefined}
    onchange={(high) => (filter = { ...filter, high })}
  />
  <span class="muted">Hz</span>
  <button
    class={['quiet', { beyond }]}
    aria-pressed={filter.high === edge}
    title="{beyond
      ? 'The filter passes frequencies that the mesh does not carry. '
      : ''}Press to cut off what lies above the valid band."
    onclick={() => (filter = { ...filter, high: filter.high === edge ? undefined : edge })}
  >
    Valid to {figures(edge)} Hz
  </button>
</div>

<style>
  div {
    display: flex;
    align-items: center;
    gap: 4px;
  }

  button {
    padding: 0 5px;
    color: var(--accent);
    font-size: var(--text-small);
  }

  .beyond {
    color: var(--warning);
    font-weight: 600;
  }
</style>

<script lang="ts">
  import { choices } from '../choices.svelte.ts';
  import { percent } from '../../../../core/exports/figure/format.ts';
  import type { Range } from '../../../../core/exports/figure/range.ts';
  import type { Study } from '../../../../core/seismograms/study.ts';
  import { ORDER_LABELS } from '../../../../core/seismograms/views/rows.ts';
  import { VIEWS } from '../../../../core/seismograms/views/views.ts';
  import NumberField from './NumberField.svelte';
  import Popover from './Popover.svelte';

  interface Props {
    study: Study;
    /** The horizontal axis as it is on view. */
    axis: { label: string; range: Range; limits: Range } | undefined;
    onrange: (range: Range) => void;
  }
  const { study, axis, onrange }: Props = $props();

  const DAMPINGS = [0, 0.005, 0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3];
  const GAINS = [0.5, 1, 2, 5, 10, 20, 50, 100, 1000];
  const ORDERS = [1, 2, 3, 4, 5, 6, 7, 8];

  const { display } = choices;

  function setEnd(end: 0 | 1, value: number | undefined): void {
    if (!axis || Number.isNaN(value)) return;
    const { range, limits } = axis;
    const at = Math.min(Math.max(value ?? limits[end], limits[0]), limits[1]);
    // An end that is typed beyond the other one sends that to its limit.
    const wanted: Range =
      end === 0 ? [at, at < range[1] ? range[1] : limits[1]] : [at > range[0] ? range[0] : limits[0], at];
    if (wanted[0] < wanted[1]) onrange(wanted);
  }
</script>

<Popover label="Options">
  <div class="options">
    {#if axis}
      <div class="row">
        <span>{axis.label}</span>
        <span class="range">
          <NumberField
            label="Axis from"
            value={Number(axis.range[0].toPrecision(6))}
            onchange={(value) => setEnd(0, value)}
          />
          –
          <NumberField
            label="Axis to"
            value={Number(axis.range[1].toPrecision(6))}
            onchange={(value) => setEnd(1, value)}
          />
        </span>
      </div>
    {/if}
    {#if display.view === 'traces'}
      <label>
        Amplitude
        <select bind:value={display.sameScale}>
          <option value={true}>One scale for all</option>
          <option value={false}>Each to its peak</option>
        </select>
      </label>
    {:else if VIEWS[display.view].stacked}
      <label>
        Arrange by
        <select bind:value={display.order} disabled={study.processing.quantity === 'strainRate'}>
          {#each Object.entries(ORDER_LABELS) as [order, label] (order)}<option value={order}>{label}</option>{/each}
        </select>
      </label>
      <label>
        Amplitude
        <select bind:value={display.normalise}>
          <option value={false}>One scale for all</option>
          <option value={true}>Each to its peak</option>
        </select>
      </label>
      <label>
        Gain
        <select bind:value={display.gain}>
          {#each GAINS as gain (gain)}<option value={gain}>× {gain}</option>{/each}
        </select>
      </label>
    {:else if display.view === 'response'}
      <label>
        Damping
        <select bind:value={display.damping}>
          {#each DAMPINGS as damping (damping)}<option value={damping}>{percent(damping)}</option>{/each}
        </select>
      </label>
    {/if}
    {#if study.run.sources.length > 1}
      <label>
        Measure from
        <select bind:value={() => study.processing.source, (source) => (choices.source = source)}>
          {#each study.run.sources as { name }, index (index)}<option value={index}>{name}</option>{/each}
        </select>
      </label>
    {/if}
    <hr />
    <label>
      Filter order
      <select bind:value={() => choices.filter.order, (order) => (choices.filter = { ...choices.filter, order })}>
        {#each ORDERS as order (order)}<option value={order}>{order}</option>{/each}
      </select>
    </label>
    <label>
      Filter phase
      <select
        bind:value={() => choices.filter.zeroPhase, (zeroPhase) => (choices.filter = { ...choices.filter, zeroPhase })}
      >
        <option value={true}>Zero-phase</option>
        <option value={false}>Causal</option>
      </select>
    </label>
  </div>
</Popover>

<style>
  .options {
    --field-width: 100%;
    display: grid;
    gap: 5px;
    padding: 6px;
  }

  label,
  .row {
    display: grid;
    grid-template-columns: 100px 180px;
    align-items: center;
  }

  .range {
    display: flex;
    align-items: center;
    gap: 6px;
  }

  hr {
    width: 100%;
    margin: 3px 0;
    border: 0;
    border-top: 1px solid var(--border);
  }
</style>

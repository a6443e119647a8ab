<script lang="ts">
  import { figures } from '../../../../core/exports/figure/format.ts';
  import { tooSharp } from '../../../../core/solver/plan/pulses.ts';
  import type { ShownRun } from '../../../../core/seismograms/shown-run.ts';

  interface Props {
    run: ShownRun;
    /** The filter's high corner, if it has one. */
    high: number | undefined;
    onfilter: (high: number) => void;
  }
  const { run, high, onfilter }: Props = $props();
  const { model, band } = $derived(run);
  const edge = $derived(Number(band.toPrecision(3)));
  const sharp = $derived(tooSharp(model, band));
</script>

{#if sharp && (high ?? Infinity) > edge}
  <p role="note" aria-label="Above the valid band">
    <span>{sharp.percent} % of the waves’ energy is above the valid band, and not to be trusted.</span>
    <button type="button" onclick={() => onfilter(edge)}>Low-pass at {figures(edge)} Hz</button>
  </p>
{/if}

<style>
  p {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--gap);
    margin: 0;
    padding: 4px 10px;
    color: var(--warning);
    font-size: var(--text-small);
  }
  button {
    flex: none;
  }
</style>

<script lang="ts">
  import { distance } from '../../../../core/model/vector.ts';
  import type { Agreement } from '../../../../core/signal/agreement.ts';
  import { choices } from '../choices.svelte.ts';
  import { misfitsOf, stationAgreement, summarise, type Misfits } from '../../../../core/seismograms/compare.ts';
  import { figures, length, percent, stationCode } from '../../../../core/exports/figure/format.ts';
  import { LatestWork } from '../latest-work.svelte.ts';
  import { Study } from '../../../../core/seismograms/study.ts';
  import { mapEach } from '../../../../core/seismograms/work.ts';
  import RecordingNotes from './RecordingNotes.svelte';

  interface Props {
    study: Study;
    station: number;
    others: readonly { id: number; label: string }[];
    overlayId: number | undefined;
    loading: boolean;
    /** Whether a figure is being made, which comes before the survey of all stations. */
    drawing: boolean;
    onselect: (station: number) => void;
    onrerunfiner: () => void;
    onspent: (milliseconds: number) => void;
  }
  let {
    study,
    station,
    others,
    overlayId = $bindable(),
    loading,
    drawing,
    onselect,
    onrerunfiner,
    onspent,
  }: Props = $props();

  /** The survey of all stations looks at each once, and must not push the traces on view out of their cache. */
  const SURVEY_CACHE_BYTES = 2 ** 24;

  const here = new LatestWork<(Agreement | undefined)[]>({});
  const everywhere = new LatestWork<Misfits>({ onspent: (milliseconds) => onspent(milliseconds), held: () => drawing });
  const subject = $derived(JSON.stringify([study.run.id, overlayId, study.processing]));

  $effect(() => {
    const shown = study;
    if (shown.overlay)
      here.request(
        `${subject} ${station}`,
        mapEach([station], (one) => stationAgreement(shown, one, true)),
      );
    else here.clear();
  });
  $effect(() => {
    const { run, overlay, processing, members } = study;
    if (!overlay) everywhere.clear();
    else everywhere.request(subject, misfitsOf(new Study(run, overlay, processing, SURVEY_CACHE_BYTES), members));
  });
  $effect(() => () => {
    here.clear();
    everywhere.clear();
  });

  const agreement = $derived(here.result?.[0]);
  const summary = $derived(everywhere.result && everywhere.current ? summarise(everywhere.result) : undefined);
  const match = $derived(study.matches[station]);
  const moved = $derived(
    study.overlay && match !== undefined
      ? distance(study.stations[station].position, study.overlay.traces.stations[match].position)
      : 0,
  );
</script>

<div class="toolbar" role="group" aria-label="Comparison">
  <label class="overlay">
    <span class="muted">Overlay</span>
    <select
      aria-label="Overlay"
      disabled={others.length === 0}
      bind:value={
        () => (others.some(({ id }) => id === overlayId) ? overlayId : 'none'),
        (id) => (overlayId = id === 'none' ? undefined : id)
      }
    >
      <option value="none">{others.length > 0 ? 'None' : 'No other runs'}</option>
      {#each others as { id, label } (id)}<option value={id}>{label}</option>{/each}
    </select>
  </label>
  {#if study.overlay}
    <label><input type="checkbox" bind:checked={choices.display.difference} /> Difference</label>
    <div class="misfit" role="group" aria-label="Misfit">
      {#if match === undefined}
        <span class="warning">
          {study.matches.some((index) => index !== undefined)
            ? `The overlay has no ${stationCode(study.stations[station])}.`
            : study.overlay.observed
              ? 'No recording fits this run.'
              : 'The runs have no station in common.'}
        </span>
      {:else if here.current}
        {#if !agreement}
          <span>The overlay has no motion here to compare with.</span>
        {:else if study.isInCounts(station)}
          <span class="warning" title="Add its StationXML to the model to have the instrument's response removed">
            In counts
          </span>
        {:else}
          <span
            title="The L2 norm of the difference over that of the overlay: this station's components together, as processed, over all the time that both cover"
          >
            Misfit <strong>{percent(agreement.misfit)}</strong>
          </span>
        {/if}
        {#if agreement?.correlation !== undefined && agreement.shift !== undefined}
          <span title="The best correlation, and by how much the overlay then comes later than the run">
            correlation {agreement.correlation.toFixed(3)} at {figures(Number(agreement.shift.toFixed(6)), 2)} s
          </span>
        {/if}
        {#if moved >= 1}<span class="warning">{length(moved)} apart</span>{/if}
      {/if}
      {#if summary && study.stations.length > 1}
        <span class="muted">median of {summary.count}: {percent(summary.median)}</span>
        <button class="quiet" title="Show this station" onclick={() => onselect(summary.worstStation)}>
          worst {percent(summary.worst)} at {study.stations[summary.worstStation].name}
        </button>
      {:else if everywhere.progress !== undefined}
        <span class="muted">all stations… {Math.round(100 * everywhere.progress)} %</span>
      {/if}
    </div>
    {#if study.overlay.observed}<RecordingNotes observed={study.overlay.observed} {study} {station} />{/if}
  {:else if loading}
    <span class="muted">Loading…</span>
  {/if}
  <button
    class="rerun"
    title="Run this model again on a finer mesh and overlay the two, to see whether it has converged"
    onclick={() => onrerunfiner()}
  >
    Rerun finer and compare
  </button>
</div>

<style>
  .toolbar {
    row-gap: 2px;
    padding-block: 4px;
    border-top: 1px solid var(--border);
    border-bottom: 0;
  }

  label,
  .misfit {
    display: flex;
    align-items: center;
    gap: 6px;
    white-space: nowrap;
  }

  select {
    width: clamp(130px, 22cqw, 260px);
    padding: 0 4px;
    text-overflow: ellipsis;
  }

  .misfit {
    gap: 10px;
    min-width: 0;
    min-height: 20px;
    overflow: hidden;
  }

  .misfit button {
    min-height: 20px;
    padding: 0;
    color: var(--accent);
  }

  .warning {
    color: var(--warning);
  }

  .rerun {
    margin-left: auto;
  }

  @container (width < 980px) {
    .misfit {
      order: 1;
      width: 100%;
    }
  }
</style>

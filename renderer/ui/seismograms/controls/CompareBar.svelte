<script lang="ts">
  import { distance } from '../../../../core/model/vector.ts';
  import { choices } from '../choices.svelte.ts';
  import { misfitsOf, summarise, type Misfits } from '../compare.ts';
  import { length, percent, stationCode } from '../format.ts';
  import { LatestWork } from '../latest-work.svelte.ts';
  import { Study } from '../study.ts';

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

  const here = new LatestWork<Misfits>({});
  const everywhere = new LatestWork<Misfits>({ onspent: (milliseconds) => onspent(milliseconds), held: () => drawing });
  const subject = $derived(JSON.stringify([study.run.id, overlayId, study.processing]));

  $effect(() => {
    if (study.overlay) here.request(`${subject} ${station}`, misfitsOf(study, [station]));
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

  const misfit = $derived(here.result?.get(station));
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
            : 'The runs have no station in common.'}
        </span>
      {:else if here.current}
        <span
          title="The L2 norm of the difference over that of the overlay: this station's components together, as processed, over all the time that both runs cover"
        >
          {#if misfit === undefined}The overlay has no motion here to compare with.{:else}Misfit <strong>
              {percent(misfit)}
            </strong>{/if}
        </span>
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

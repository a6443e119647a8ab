<script lang="ts">
  import { percent } from '../../../core/exports/figure/format.ts';
  import { differenceAtStations } from '../../../core/response/difference.ts';
  import type { Answer } from '../../../core/response/question.ts';
  import type { RunSummary } from '../../../main/app/ipc/messages.ts';
  import { rerunFiner } from '../actions/runs.ts';
  import { loadAnswer } from '../state/open-run.svelte.ts';
  import { getWorkbench } from '../state/workbench.svelte.ts';

  const { answer, run }: { answer: Answer; run: RunSummary } = $props();
  const workbench = getWorkbench();
  const others = $derived(
    workbench.project.runs.filter(
      ({ id, question, answer: has }) => id !== run.id && has && question?.kind === answer.kind,
    ),
  );
  const chosen = $derived(others.find(({ id }) => id === workbench.overlayId)?.id);
  const reference = $derived(chosen && loadAnswer(chosen));
</script>

<div class="toolbar" role="group" aria-label="Comparison">
  {#if others.length > 0}
    <label>
      Compare with
      <select bind:value={() => chosen, (id) => (workbench.overlayId = id)}>
        <option value={undefined}>Nothing</option>
        {#each others as { id, modelId, note } (id)}
          <option value={id}>
            {[`Run ${id}`, note, modelId !== run.modelId && workbench.modelName(modelId)].filter(Boolean).join(', ')}
          </option>
        {/each}
      </select>
    </label>
  {/if}
  <span class="clipped">
    {#await reference then other}
      {#if other}
        {const difference = $derived(differenceAtStations(answer, other))}
        {#if difference === undefined}They have nothing in common at their stations.{:else}
          The stations differ by up to {percent(difference)} of the largest motion.
        {/if}
      {/if}
    {/await}
  </span>
  <button onclick={() => rerunFiner(workbench)}>Rerun finer and compare</button>
</div>

<style>
  .toolbar {
    flex-wrap: nowrap;
    padding-block: 4px;
    border-top: 1px solid var(--border);
    border-bottom: 0;
  }
  label {
    white-space: nowrap;
  }
  select {
    max-width: 220px;
  }
  span {
    flex: 1;
  }
</style>

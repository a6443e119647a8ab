<script lang="ts">
  import { residualText } from '../../../core/response/question.ts';
  import type { RunSummary } from '../../../main/app/ipc/messages.ts';
  import Icon from '../editor/fields/Icon.svelte';
  import { brief, counted, secondsText } from '../editor/numbers.ts';
  import RunActions from '../runs/RunActions.svelte';
  import RunTrouble from '../runs/RunTrouble.svelte';
  import StatusMark from '../runs/StatusMark.svelte';
  import { layout } from '../state/layout.svelte.ts';
  import { getWorkbench } from '../state/workbench.svelte.ts';
  import { runLabel, statusText, tallyText } from '../wording.ts';

  const VIEWS = [
    ['wavefield', '3-D'],
    ['both', 'Both'],
    ['seismograms', 'Seismograms'],
  ] as const;

  let { run }: { run: RunSummary } = $props();
  const workbench = getWorkbench();
</script>

<div class="toolbar" role="group" aria-label="This run">
  {#if run.member}
    {const { of } = $derived(run.member)}
    <button onclick={() => workbench.showRun(of)}>‹ Sweep</button>
  {/if}
  <h2 class="clipped">{runLabel(run)}</h2>
  <span class="state"><StatusMark status={run.status} />{statusText(run, workbench.active)}</span>
  {#if run.modelChanged}
    <span class="state changed" title="The run keeps the model as it was, and that is what is shown.">
      <Icon name="warning" />The model has changed since
    </span>
  {/if}
  <span class="muted clipped facts">
    {#if run.tally}
      {tallyText(run)}
    {:else if run.facts}
      {counted(run.facts.elements, 'element')} · {counted(run.facts.steps, 'step')} · valid to {brief(run.facts.band)} Hz
    {:else if run.answer}
      {const { elements, iterations, residual, seconds } = $derived(run.answer)}
      {counted(elements, 'element')} ·
      {#if iterations !== undefined && residual !== undefined}
        {counted(iterations, 'iteration')} · residual {residualText(residual)} ·
      {/if}
      {secondsText(seconds, 2)}
    {/if}
  </span>
  {#if !run.question && !run.tally}<div class="segments" role="group" aria-label="Show">
      {#each VIEWS as [view, label] (view)}
        <button aria-pressed={layout.results === view} onclick={() => (layout.results = view)}>{label}</button>
      {/each}
    </div>{/if}
  <RunActions {run} />
</div>
<RunTrouble {run} />

<style>
  .toolbar {
    flex-wrap: nowrap;
    padding: 4px 6px 4px 12px;
  }
  h2 {
    margin: 0;
    font: inherit;
    font-weight: 600;
  }
  .state {
    display: flex;
    align-items: center;
    gap: 4px;
    white-space: nowrap;
  }
  .changed {
    color: var(--warning);
  }
  .facts {
    flex: 1;
  }
</style>

<script lang="ts">
  import type { RunSummary } from '../../../main/app/ipc/messages.ts';
  import { deleteRun } from '../actions/runs.ts';
  import StatusMark from '../runs/StatusMark.svelte';
  import { getWorkbench } from '../state/workbench.svelte.ts';
  import ListBox from '../widgets/ListBox.svelte';
  import { briefMomentText, runLabel, statusText } from '../wording.ts';

  const workbench = getWorkbench();
  /** A sweep stands for its members. */
  const runs = $derived(workbench.runsOfModel.filter(({ member }) => !member));
</script>

<section>
  <h2 class="section-title">Runs of this model</h2>
  {#if runs.length > 0}
    <ListBox
      label="Runs of this model"
      items={runs}
      selectedId={workbench.runSummary?.member?.of ?? workbench.runId}
      onselect={(id) => (workbench.tab === 'runs' ? workbench.chooseRun(id) : workbench.showRun(id))}
      ondelete={(id) => deleteRun(workbench, id)}
    >
      {#snippet row(run: RunSummary)}
        <StatusMark status={run.status} />
        <span
          class={['clipped', run.modelChanged && 'muted']}
          title={runLabel(run) + (run.modelChanged ? '; the model has changed since' : '')}
        >
          {runLabel(run)}
        </span>
        {#if run.status !== 'done'}
          <span class="aside">{statusText(run, workbench.active)}</span>
        {:else if !run.note && !run.question && !run.tally}
          <span class="aside" aria-hidden="true">{briefMomentText(run.created)}</span>
        {/if}
      {/snippet}
    </ListBox>
  {:else}
    <p class="muted">None yet.</p>
  {/if}
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    border-top: 1px solid var(--border);
  }
  h2 {
    padding: 10px 12px 6px;
  }
  p {
    margin: 0 12px;
  }
</style>

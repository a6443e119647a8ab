<script lang="ts">
  import type { RunSummary } from '../../../main/app/ipc/messages.ts';
  import { resumeRuns, runAgain } from '../actions/runs.ts';
  import { main } from '../state/main-process.ts';
  import { getWorkbench } from '../state/workbench.svelte.ts';

  let { run }: { run: RunSummary } = $props();
  const workbench = getWorkbench();
  const kept = $derived(run.facts && Math.floor((100 * run.samplesReady) / run.facts.samples));
  const { id, status } = $derived(run);
  const stopped = $derived(!run.tally && (status === 'failed' || status === 'interrupted' || status === 'cancelled'));
  const checkpoint = $derived(stopped ? main.checkpointStep(id) : undefined);
</script>

{#if stopped}
  <div class={run.status} role={run.status === 'failed' ? 'alert' : 'note'}>
    <p>
      {#if run.status === 'failed'}
        {run.error}
      {:else if run.member && !run.facts}
        Its sweep has not come to this run.
      {:else if run.status === 'interrupted'}
        The project or the app was closed before this run ended.
      {:else}
        This run was cancelled.
      {/if}
      {#if kept}The traces hold the first {kept} % of it.{/if}
    </p>
    {#await checkpoint then step}
      {#if step && run.facts && !run.member}
        <button onclick={() => resumeRuns(workbench, [id])}>
          Resume from {Math.floor((100 * step) / run.facts.steps)} %
        </button>
      {/if}
    {/await}
    {#if run.member}
      <button onclick={() => resumeRuns(workbench, [id])}>Run it</button>
    {:else}
      <button onclick={() => runAgain(workbench, run.id)}>Run again</button>
    {/if}
  </div>
{:else if status === 'stalled'}
  <div role="alert"><p>{run.error}</p></div>
{/if}

<style>
  div {
    display: flex;
    align-items: center;
    gap: 12px;
    padding: 4px 6px 4px 12px;
    border-bottom: 1px solid var(--border);
    background: color-mix(in srgb, var(--warning) 12%, var(--panel));
  }
  .failed {
    background: color-mix(in srgb, var(--danger) 12%, var(--panel));
  }
  p {
    flex: 1;
    max-height: 90px;
    margin: 0;
    overflow: auto;
    white-space: pre-line;
  }
</style>

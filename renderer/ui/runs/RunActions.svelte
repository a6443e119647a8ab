<script lang="ts">
  import type { RunSummary } from '../../../main/app/ipc/messages.ts';
  import { exportAnswer } from '../actions/answers.ts';
  import { addCopy } from '../actions/models.ts';
  import { deleteRun, rerunFiner, runAgain } from '../actions/runs.ts';
  import { app } from '../state/app.svelte.ts';
  import { main } from '../state/main-process.ts';
  import { getWorkbench } from '../state/workbench.svelte.ts';
  import SweepActions from '../sweep/SweepActions.svelte';
  import ActionMenu from '../widgets/ActionMenu.svelte';

  let { run }: { run: RunSummary } = $props();
  const workbench = getWorkbench();

  async function copyModel(): Promise<void> {
    const { id, modelId } = run;
    const document = await workbench.transfer.load(await main.runDocument(id));
    await addCopy(workbench, `${workbench.modelName(modelId)} (run ${id})`, document, `Copied from run ${id}`);
  }

  const actions = $derived({
    ...(!run.tally && {
      ...(workbench.tab !== 'runs' && { 'Show the log': () => (workbench.tab = 'runs') }),
      'Rerun finer and compare': () => rerunFiner(workbench),
      'Run again as it was': () => runAgain(workbench, run.id),
    }),
    'Open its model as a copy': copyModel,
    ...(!run.member && { 'Delete run': () => deleteRun(workbench, run.id) }),
  });
</script>

{#if run.tally}
  <SweepActions sweep={run} />
{:else if run.status === 'queued'}
  <button onclick={() => main.cancelRun(run.id)}>Take off the queue</button>
{:else if run.question}
  <button disabled={!run.answer} onclick={() => exportAnswer(workbench)}>Export all…</button>
{:else}
  <button disabled={run.samplesReady === 0 || !run.facts?.stations} onclick={() => (app.dialog = 'export')}>
    Export traces…
  </button>
{/if}
<ActionMenu icon="more" label="Run actions" {actions} />

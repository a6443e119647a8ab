<script lang="ts">
  import type { RunSummary } from '../../../main/app/ipc/messages.ts';
  import { exportSweep } from '../actions/sweeps.ts';
  import { main } from '../state/main-process.ts';
  import { getWorkbench } from '../state/workbench.svelte.ts';
  import { isUnderWay } from '../wording.ts';

  const { sweep }: { sweep: RunSummary } = $props();
  const workbench = getWorkbench();
</script>

{#if isUnderWay(sweep)}
  <button onclick={() => main.cancelRun(sweep.id)}>Stop the sweep</button>
{:else if sweep.status !== 'done'}
  <button onclick={() => main.resumeRun(sweep.id)}>Run the rest</button>
{/if}
<button
  disabled={!sweep.tally?.done}
  title="The table of runs, their peaks, and one SEG-Y file for a survey"
  onclick={() => exportSweep(workbench, sweep)}
>
  Export results…
</button>

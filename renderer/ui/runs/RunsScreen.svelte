<script lang="ts">
  import type { RunSummary } from '../../../main/app/ipc/messages.ts';
  import { deleteRun, runModel } from '../actions/runs.ts';
  import { brief, secondsText } from '../editor/numbers.ts';
  import { getWorkbench } from '../state/workbench.svelte.ts';
  import EmptyState from '../widgets/EmptyState.svelte';
  import { moveAmong } from '../widgets/roving.ts';
  import { durationText, momentText, runLabel, statusText, tallyText } from '../wording.ts';
  import RunActions from './RunActions.svelte';
  import RunLog from './RunLog.svelte';
  import RunTrouble from './RunTrouble.svelte';
  import StatusMark from './StatusMark.svelte';

  const workbench = getWorkbench();
  const { project, active, runSummary } = $derived(workbench);
  /** A sweep's members are listed under it while it, or one of them, is chosen. */
  const unfolded = $derived(runSummary?.member?.of ?? runSummary?.id);
  const runs = $derived(
    project.runs
      .filter(({ member }) => !member)
      .flatMap((run) =>
        run.id === unfolded ? [run, ...project.runs.filter(({ member }) => member?.of === run.id).reverse()] : run,
      ),
  );

  function timeText({ id, facts, answer }: RunSummary): string {
    if (id === active?.runId && active.progress) return `${durationText(active.progress.secondsRemaining)} left`;
    const seconds = (facts ?? answer)?.seconds;
    return seconds === undefined ? '' : secondsText(seconds, 2);
  }

  function onRowKey(key: string, id: number): void {
    if (key === 'Enter') void workbench.showRun(id);
    if (key === 'Delete') void deleteRun(workbench, id);
  }
</script>

{#if project.runs.length === 0}
  <EmptyState
    title="Nothing has been run"
    hint="Every run of the project is listed here, with its log. Runs wait their turn in a queue."
  >
    <button class="primary" onclick={() => runModel(workbench)}>Run this model</button>
  </EmptyState>
{:else}
  <div class="runs">
    <div class="scroller">
      <table role="grid" aria-label="All runs">
        <thead>
          <tr>
            <th>Run</th><th>Model</th><th>Status</th><th>Queued</th>
            <th class="number">Elements</th><th class="number">Steps</th><th class="number">Valid to</th>
            <th class="number">Time</th><th>Precision</th><th>Device</th>
          </tr>
        </thead>
        <tbody {@attach moveAmong('row')}>
          {#each runs as run (run.id)}
            <tr
              aria-selected={run.id === workbench.runId}
              tabindex={run.id === (workbench.runId ?? runs[0].id) ? 0 : -1}
              onclick={() => workbench.chooseRun(run.id)}
              ondblclick={() => workbench.showRun(run.id)}
              onkeydown={({ key }) => onRowKey(key, run.id)}
            >
              <td class={['clipped', { member: run.member }]}>{runLabel(run)}</td>
              <td class="clipped">
                {workbench.modelName(run.modelId)}
                {#if run.modelChanged}<span class="changed">changed since</span>{/if}
              </td>
              <td><StatusMark status={run.status} /> {statusText(run, active)}</td>
              <td class="muted">{momentText(run.created)}</td>
              <td class="number">{(run.facts ?? run.answer)?.elements.toLocaleString('en')}</td>
              <td class="number">{run.facts?.steps.toLocaleString('en')}</td>
              <td class="number">{run.facts && `${brief(run.facts.band)} Hz`}</td>
              <td class="number">{timeText(run)}</td>
              <td class="muted">{(run.facts ?? run.answer)?.precision}</td>
              <td class="clipped muted">{(run.facts ?? run.answer)?.adapter}</td>
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
    {#if runSummary}
      <section aria-label="Chosen run">
        <div class="toolbar">
          <h2 class="section-title">{runSummary.tally ? tallyText(runSummary) : `Log of run ${runSummary.id}`}</h2>
          <button onclick={() => (workbench.tab = 'results')}>Show results</button>
          <RunActions run={runSummary} />
        </div>
        <RunTrouble run={runSummary} />
        <RunLog run={runSummary} />
      </section>
    {/if}
  </div>
{/if}

<style>
  .runs,
  section {
    display: flex;
    flex-direction: column;
  }
  .runs {
    height: 100%;
    background: var(--panel);
  }
  .scroller {
    flex: 1;
    overflow: auto;
  }
  section {
    height: 42%;
    border-top: 1px solid var(--border);
  }
  h2 {
    flex: 1;
  }
  .toolbar {
    padding: 4px 6px 4px 12px;
  }
  table {
    width: 100%;
    border-spacing: 0;
    white-space: nowrap;
  }
  th,
  td {
    max-width: 240px;
    padding: 5px 8px;
    border-bottom: 1px solid var(--grid);
    text-align: left;
    cursor: default;
  }
  tr > :first-child {
    padding-left: 12px;
  }
  th {
    position: sticky;
    top: 0;
    height: 35px;
    border-color: var(--border);
    background: var(--panel);
    color: var(--text-muted);
    font-size: var(--text-small);
    font-weight: 600;
  }
  tr > .member {
    padding-left: 28px;
  }
  .number {
    text-align: right;
  }
  tbody tr:hover {
    background: var(--background);
  }
  tbody tr[aria-selected='true'] {
    background: var(--selection);
  }
  .changed {
    margin-left: 4px;
    color: var(--warning);
    font-size: var(--text-small);
  }
</style>

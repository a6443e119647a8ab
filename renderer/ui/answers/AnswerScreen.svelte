<script lang="ts">
  import { convergenceFigure } from '../../../core/exports/response/convergence-figure.ts';
  import { describeProblem } from '../../../core/model/input-error.ts';
  import type { RunSummary, Solving } from '../../../main/app/ipc/messages.ts';
  import Icon from '../editor/fields/Icon.svelte';
  import type { OpenRun } from '../state/open-run.svelte.ts';
  import EmptyState from '../widgets/EmptyState.svelte';
  import Comparison from './Comparison.svelte';
  import FigureView from './FigureView.svelte';
  import HarmonicView from './HarmonicView.svelte';
  import StaticView from './StaticView.svelte';

  const { run, summary, solving }: { run: OpenRun; summary: RunSummary; solving: Solving | undefined } = $props();
  const { answer, model } = $derived(run);
</script>

{#if answer}
  {#if answer.warnings.length > 0}
    <ul aria-label="Warnings">
      {#each answer.warnings as warning, index (index)}<li>
          <Icon name="warning" />
          {describeProblem(warning)}
        </li>{/each}
    </ul>
  {/if}
  {#key answer}
    {#if answer.kind === 'static'}<StaticView {model} result={answer} />{:else}<HarmonicView
        {model}
        result={answer}
      />{/if}
  {/key}
  {#if answer.stations.length > 0}<Comparison {answer} run={summary} />{/if}
{:else if summary.answer}
  <EmptyState title="Reading the results…" />
{:else if solving?.tolerance}
  <FigureView figure={convergenceFigure([solving], solving.tolerance, solving.stage)} />
{:else if solving?.share !== undefined}
  <EmptyState
    title="{solving.stage}…"
    hint="Time is stepped in ever longer stretches, until the response has settled. Then the same is done for level bedrock."
  >
    <progress aria-label="Progress of this stretch" value={solving.share}></progress>
  </EmptyState>
{:else if solving}
  <EmptyState title="{solving.stage}…" />
{:else if summary.status === 'queued'}
  <EmptyState title="Waiting in the queue" hint="This run begins when those before it have ended." />
{:else if summary.status !== 'running'}
  <EmptyState title="No results" hint="A solve gives its results only at its end." />
{/if}

<style>
  ul {
    flex: none;
    max-height: 66px;
    margin: 0;
    padding: 4px 12px;
    overflow: auto;
    border-bottom: 1px solid var(--border);
    background: color-mix(in srgb, var(--warning) 8%, var(--panel));
  }
  li {
    display: flex;
    gap: 6px;
  }
</style>

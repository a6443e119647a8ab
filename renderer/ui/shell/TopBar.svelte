<script lang="ts">
  import { runModel } from '../actions/runs.ts';
  import { offerSlurmJob, runSweep } from '../actions/sweeps.ts';
  import { analyse } from '../editor/analysis.ts';
  import Icon from '../editor/fields/Icon.svelte';
  import IconButton from '../editor/fields/IconButton.svelte';
  import { app } from '../state/app.svelte.ts';
  import { layout } from '../state/layout.svelte.ts';
  import { main } from '../state/main-process.ts';
  import { getWorkbench } from '../state/workbench.svelte.ts';
  import ActionMenu from '../widgets/ActionMenu.svelte';
  import { moveAmong } from '../widgets/roving.ts';
  import { isUnderWay } from '../wording.ts';
  import { SCREENS } from './screens.ts';

  const SOLVES = {
    'Permanent displacement…': () => (app.dialog = 'static'),
    'Steady response…': () => (app.dialog = 'harmonic'),
  };
  const SWEEPS = {
    'Run it here': () => runSweep(workbench),
    'Export for Slurm…': () => offerSlurmJob(workbench),
    'Import its results…': () => main.importSweep(),
  };

  const workbench = getWorkbench();
  const { model, project } = $derived(workbench);
  const analysis = $derived(model && analyse(model.document, app.engine.device));
  const runnable = $derived(analysis?.problems.length === 0);
  const underWay = $derived(project.runs.filter((run) => isUnderWay(run) && !run.tally).length);
</script>

<header>
  <div class="place">
    <IconButton
      icon="sidebar"
      label="{layout.sidebar ? 'Hide' : 'Show'} the sidebar"
      onclick={() => (layout.sidebar = !layout.sidebar)}
    />
    <span class="muted clipped" title={project.path}>{project.name}{project.readOnly ? ' (read-only)' : ''}</span>
    {#if model}
      <span class="muted" aria-hidden="true">/</span>
      <h1 class="clipped">{model.name}</h1>
      <span class="muted saved">{model.isSaved ? 'Saved' : 'Saving…'}</span>
    {/if}
  </div>
  <div role="tablist" aria-label="Screens" {@attach moveAmong('tab')}>
    {#each SCREENS as { name: tab, label } (tab)}
      {const selected = $derived(workbench.tab === tab)}
      <button role="tab" aria-selected={selected} tabindex={selected ? 0 : -1} onclick={() => (workbench.tab = tab)}>
        {label}
        {#if tab === 'runs' && underWay > 0}<span class="count" aria-hidden="true">{underWay}</span>{/if}
      </button>
    {/each}
  </div>
  <div class="actions">
    <IconButton icon="settings" label="Settings" onclick={() => (app.dialog = 'settings')} />
    {#if analysis?.model?.sweep}<ActionMenu text="Sweep" label="Run the sweep" actions={SWEEPS} />{/if}
    <ActionMenu text="Solve" label="Solve for" actions={SOLVES} disabled={!model} />
    <button
      class="primary"
      disabled={!runnable}
      title={runnable || !model ? 'Run this model, after any that are under way' : 'Mend the errors in the model first'}
      onclick={() => runModel(workbench)}
    >
      <Icon name="play" />Run
    </button>
  </div>
</header>

<style>
  header {
    grid-area: top;
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto minmax(0, 1fr);
    gap: 16px;
    height: 38px;
    padding: 0 8px 0 6px;
    border-bottom: 1px solid var(--border);
    background: var(--panel);
  }
  header > div {
    display: flex;
    align-items: center;
    gap: 6px;
  }
  h1 {
    margin: 0;
    font: inherit;
    font-weight: 600;
  }
  .saved {
    margin-left: 4px;
    font-size: var(--text-small);
  }
  [role='tab'] {
    align-self: stretch;
    min-width: 84px;
    border: 0;
    border-radius: 0;
    background: none;
    color: var(--text-muted);
    font-weight: 600;
  }
  [role='tab']:hover,
  [role='tab'][aria-selected='true'] {
    color: var(--text);
  }
  [role='tab'][aria-selected='true'] {
    box-shadow: 0 -2px var(--accent) inset;
  }
  .count {
    padding: 0 5px;
    border-radius: 8px;
    background: var(--selection);
    font-size: var(--text-small);
  }
  .actions {
    justify-content: end;
  }
  .primary {
    padding: 0 14px 0 10px;
  }
</style>

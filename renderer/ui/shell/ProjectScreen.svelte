<script lang="ts">
  import { tick, untrack } from 'svelte';
  import type { Model } from '../../../core/model/schema.ts';
  import type { Command } from '../../../main/app/ipc/messages.ts';
  import type { Screen } from '../../../main/app/screens.ts';
  import { exportAnswer } from '../actions/answers.ts';
  import { deleteModel, duplicateModel, exportDeck, exportModel, pickFile } from '../actions/models.ts';
  import { deleteRun, rerunFiner, runModel, togglePause } from '../actions/runs.ts';
  import { saveFile } from '../actions/saving.ts';
  import { exportSweep, offerSlurmJob, runSweep } from '../actions/sweeps.ts';
  import BenchmarkDialog from '../dialogs/BenchmarkDialog.svelte';
  import ExamplesDialog from '../dialogs/ExamplesDialog.svelte';
  import ExportDialog from '../dialogs/ExportDialog.svelte';
  import HistoryDialog from '../dialogs/HistoryDialog.svelte';
  import SolveDialog from '../dialogs/SolveDialog.svelte';
  import ImportDialog from '../import/ImportDialog.svelte';
  import Editor from '../editor/Editor.svelte';
  import PlanBar from '../editor/PlanBar.svelte';
  import Scene from '../scene/Scene.svelte';
  import { app } from '../state/app.svelte.ts';
  import { layout, rememberPlace } from '../state/layout.svelte.ts';
  import { main } from '../state/main-process.ts';
  import { notices } from '../state/notices.svelte.ts';
  import { setWorkbench, type Workbench } from '../state/workbench.svelte.ts';
  import SlurmDialog from '../sweep/SlurmDialog.svelte';
  import EmptyState from '../widgets/EmptyState.svelte';
  import ModelList from './ModelList.svelte';
  import RunList from './RunList.svelte';
  import { SCREENS } from './screens.ts';
  import TopBar from './TopBar.svelte';

  const props: { workbench: Workbench } = $props();
  const workbench = setWorkbench(untrack(() => props.workbench));
  const { model, tab } = $derived(workbench);

  let editor = $state<Editor>();
  let modelList = $state<ModelList>();
  const visited = $state<Partial<Record<Screen, boolean>>>({});

  $effect.pre(() => {
    visited[tab] = true;
  });
  $effect(() => rememberPlace(workbench.project.path, { tab, modelId: workbench.modelId, runId: workbench.runId }));

  async function inSidebar(work: () => unknown): Promise<void> {
    layout.sidebar = true;
    await tick();
    work();
  }

  function exportTraces(): void {
    if (workbench.runSummary?.answer) void exportAnswer(workbench);
    else if (workbench.runSummary?.tally) void exportSweep(workbench, workbench.runSummary);
    else if (workbench.runSummary?.samplesReady) app.dialog = 'export';
    else notices.add({ kind: 'info', message: 'There are no traces to export yet. Run the model first.' });
  }

  const COMMANDS: Record<Command, () => unknown> = {
    undo: () => tab === 'model' && editor?.undo(),
    redo: () => tab === 'model' && editor?.redo(),
    newModel: () => main.newModel(),
    addExample: () => (app.dialog = 'examples'),
    duplicateModel: () => duplicateModel(workbench),
    renameModel: () => inSidebar(() => modelList?.rename()),
    deleteModel: () => deleteModel(workbench),
    findModel: () => inSidebar(() => modelList?.find()),
    showHistory: () => model && (app.dialog = 'history'),
    exportModel: () => exportModel(workbench),
    exportDeck: () => exportDeck(workbench),
    run: () => runModel(workbench),
    solveStatic: () => model && (app.dialog = 'static'),
    solveHarmonic: () => model && (app.dialog = 'harmonic'),
    runSweep: () => runSweep(workbench),
    exportSlurmJob: () => offerSlurmJob(workbench),
    togglePause: () => togglePause(workbench),
    cancelRun: () => workbench.active && main.cancelRun(workbench.active.runId),
    rerunFiner: () => rerunFiner(workbench),
    benchmark: () => (app.dialog = 'benchmark'),
    exportTraces,
    deleteRun: () => workbench.runId && deleteRun(workbench, workbench.runId),
    toggleSidebar: () => (layout.sidebar = !layout.sidebar),
    showSettings: () => (app.dialog = 'settings'),
  };

  export function perform(command: Command): void {
    COMMANDS[command]();
  }
</script>

{#snippet preview(shown: Model)}
  <Scene model={shown} theme={app.theme} compact onsave={saveFile} />
{/snippet}

<div class="project">
  <TopBar />
  <aside aria-label="Project" hidden={!layout.sidebar}>
    <ModelList bind:this={modelList} />
    <RunList />
  </aside>
  <main>
    {#if workbench.models.length === 0}
      <EmptyState title="This project has no models" hint="Begin one from scratch, from an example or from a file.">
        <button class="primary" onclick={() => main.newModel()}>New model</button>
        <button onclick={COMMANDS.addExample}>Add an example…</button>
        <button onclick={() => main.importFiles()}>Import data files…</button>
        <button onclick={() => main.importModel('file')}>Import a model file…</button>
      </EmptyState>
    {:else if model}
      <div role="tabpanel" aria-label="Model" hidden={tab !== 'model'} data-editor>
        {#if visited.model}
          {#key model}
            <Editor
              bind:this={editor}
              document={model.document}
              onchange={(document) => model.change(document)}
              device={app.engine.device}
              theme={app.theme}
              onpickfile={() => pickFile(workbench)}
              {preview}
            />
          {/key}
        {/if}
      </div>
      {#each SCREENS as { name, label, View, isRebuilt } (name)}
        {#if View && (isRebuilt ? tab === name : visited[name])}
          <div role="tabpanel" aria-label={label} hidden={tab !== name}><View {model} /></div>
        {/if}
      {/each}
    {/if}
  </main>
  {#if model}
    <div class="plan">
      <PlanBar document={model.document} device={app.engine.device} onchange={(document) => model.change(document)} />
    </div>
  {/if}
</div>

{#if app.dialog === 'examples'}
  <ExamplesDialog />
{:else if app.dialog === 'benchmark'}
  <BenchmarkDialog />
{:else if app.dialog === 'history' && model}
  <HistoryDialog {model} />
{:else if (app.dialog === 'static' || app.dialog === 'harmonic') && model}
  <SolveDialog kind={app.dialog} {model} />
{:else if app.dialog === 'slurm' && model}
  <SlurmDialog {model} />
{:else if app.dialog === 'import' && app.offered}
  {#key app.offered}<ImportDialog offered={app.offered} />{/key}
{:else if app.dialog === 'export' && workbench.runSummary}
  <ExportDialog run={workbench.runSummary} />
{/if}

<style>
  .project {
    display: grid;
    grid-template:
      'top top' auto
      'side main' minmax(0, 1fr)
      'plan plan' auto / auto minmax(0, 1fr);
  }
  aside:not([hidden]) {
    grid-area: side;
    display: grid;
    grid-template: fit-content(55%) minmax(0, 1fr) / minmax(0, 1fr);
    width: clamp(196px, 14vw, 260px);
    border-right: 1px solid var(--border);
    background: var(--panel);
  }
  main {
    grid-area: main;
    overflow: hidden;
  }
  [role='tabpanel'] {
    height: 100%;
  }
  .plan {
    grid-area: plan;
    min-width: 0;
    border-top: 1px solid var(--border);
    background: var(--panel);
  }
</style>

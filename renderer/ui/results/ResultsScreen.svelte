<script lang="ts">
  import { untrack } from 'svelte';
  import { exportName, loadOverlay, rerunFiner, runModel } from '../actions/runs.ts';
  import { saveFile, saveFolder } from '../actions/saving.ts';
  import AnswerScreen from '../answers/AnswerScreen.svelte';
  import Scene from '../scene/Scene.svelte';
  import Seismograms from '../seismograms/Seismograms.svelte';
  import type { ShownRun } from '../../../core/seismograms/shown-run.ts';
  import { app } from '../state/app.svelte.ts';
  import { layout } from '../state/layout.svelte.ts';
  import { main } from '../state/main-process.ts';
  import { getWorkbench } from '../state/workbench.svelte.ts';
  import SweepScreen from '../sweep/SweepScreen.svelte';
  import EmptyState from '../widgets/EmptyState.svelte';
  import { isUnderWay, runLabel } from '../wording.ts';
  import { followLive } from './follow-live.ts';
  import { recordedOverlay } from './recorded-overlay.ts';
  import RunHeader from './RunHeader.svelte';
  import Splitter from './Splitter.svelte';

  const workbench = getWorkbench();
  const { run } = $derived(workbench);
  const summary = $derived(workbench.summaryOf(run?.id));
  const sweepId = $derived(summary?.tally ? summary.id : summary?.member?.of);
  const visible = $derived(workbench.tab === 'results');
  const active = $derived(workbench.active?.runId === run?.id ? workbench.active : undefined);
  const isLive = $derived(active !== undefined);
  /** Changes whenever there may be something new to fetch. */
  const news = $derived(
    [summary?.status, summary?.facts?.steps, active?.samplesReady, active?.framesReady, app.frameBytes].join(),
  );
  const others = $derived(
    workbench.project.runs
      .filter((other) => other.id !== run?.id && other.samplesReady > 0 && !isUnderWay(other))
      .map((other) => ({
        id: other.id,
        label:
          other.modelId === summary?.modelId
            ? runLabel(other)
            : `${runLabel(other)}, ${workbench.modelName(other.modelId)}`,
      })),
  );

  const recorded = $derived(workbench.model && recordedOverlay(run?.id, workbench.model.document));

  async function loadrun(id: number): Promise<ShownRun> {
    return id === recorded?.id && run?.shown ? recorded.layOn(run.shown) : loadOverlay(workbench, id);
  }

  // Recordings are what a run is compared with, unless another run has been chosen.
  $effect(() => {
    const id = recorded?.id;
    untrack(() => (workbench.overlayId ?? 0) <= 0 && (workbench.overlayId = id));
  });
  $effect(() => {
    void news;
    if (visible && run) untrack(() => summary && void run.catchUp(summary));
  });
  $effect(() => (visible && isLive && run && layout.results !== 'seismograms' ? followLive(run) : undefined));
</script>

<!-- It stays, with all that it has read, while one of its members is looked at. -->
{#if sweepId !== undefined}
  {#key sweepId}
    <div class="results" hidden={!summary?.tally}>
      {#if summary?.tally}<RunHeader run={summary} />{/if}
      {#await main.sweepOutline(sweepId) then outline}<SweepScreen id={sweepId} {outline} />{/await}
    </div>
  {/key}
{/if}
{#if run && summary?.question}
  <div class="results">
    <RunHeader run={summary} />
    <AnswerScreen {run} {summary} solving={active?.solving} />
  </div>
{:else if run && summary && !summary.tally}
  <div class="results">
    <RunHeader run={summary} />
    <div class="panes" style:--split={layout.results === 'both' ? layout.split : 1}>
      <div class="wavefield" hidden={layout.results === 'seismograms'}>
        <Scene
          model={run.model}
          theme={app.theme}
          frames={run.frames}
          peaks={run.peaks}
          bind:time={workbench.time}
          bind:selectedStation={workbench.selectedStation}
          onsave={saveFile}
        />
      </div>
      {#if layout.results === 'both'}<Splitter label="Width of the 3-D view" bind:share={layout.split} />{/if}
      {#if layout.results !== 'wavefield'}
        <div class="seismograms">
          {#if run.shown}
            <Seismograms
              run={run.shown}
              others={recorded ? [recorded, ...others] : others}
              {loadrun}
              bind:overlayId={workbench.overlayId}
              onrerunfiner={() => rerunFiner(workbench)}
              bind:time={workbench.time}
              bind:selectedStation={workbench.selectedStation}
              theme={app.theme}
              onsave={saveFile}
              onsavemany={(files) => saveFolder(exportName(workbench), files)}
            />
          {:else if summary.facts}
            <EmptyState title="Reading the traces…" />
          {:else if summary.status === 'queued'}
            <EmptyState title="Waiting in the queue" hint="This run begins when those before it have ended." />
          {:else if summary.status === 'running'}
            <EmptyState
              title="Setting up"
              hint="The seismograms grow here once the mesh is built and the time step is found."
            />
          {:else}
            <EmptyState title="No traces" hint="This run ended before its first step." />
          {/if}
        </div>
      {/if}
    </div>
  </div>
{:else if workbench.runId === undefined}
  <EmptyState title="This model has not been run" hint="Run it to watch the waves travel and the seismograms grow.">
    <button class="primary" onclick={() => runModel(workbench)}>Run this model</button>
  </EmptyState>
{/if}

<style>
  .results:not([hidden]) {
    display: flex;
    flex-direction: column;
    height: 100%;
  }
  .panes {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  .wavefield {
    width: calc(100% * var(--split));
    overflow: hidden;
  }
  .seismograms {
    flex: 1;
    min-width: 0;
    overflow: hidden;
  }
</style>

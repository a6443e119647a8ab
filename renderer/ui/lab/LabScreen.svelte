<script lang="ts">
  import { SvelteMap } from 'svelte/reactivity';
  import { precisionReport } from '../../../core/exports/precision-report.ts';
  import type { ModelDocument } from '../../../core/formats/model-file.ts';
  import { InputError } from '../../../core/model/input-error.ts';
  import { DEFAULT_TOLERANCE, modeName, type PrecisionStudy } from '../../../core/solver/lab/study.ts';
  import type { Precision } from '../../../core/solver/precision.ts';
  import { saveFolder } from '../actions/saving.ts';
  import { analyse } from '../editor/analysis.ts';
  import { app } from '../state/app.svelte.ts';
  import { main } from '../state/main-process.ts';
  import type { OpenModel } from '../state/open-model.svelte.ts';
  import { getWorkbench } from '../state/workbench.svelte.ts';
  import EmptyState from '../widgets/EmptyState.svelte';
  import { durationText } from '../wording.ts';
  import StudyView from './StudyView.svelte';

  const OPTIONAL: readonly Precision[] = ['mixed', 'half', 'tensor', 'tf32'];

  let { model }: { model: OpenModel } = $props();
  const workbench = getWorkbench();
  /** The latest study of each model, while the project is open. */
  const studies = new SvelteMap<number, { study: PrecisionStudy; document: ModelDocument }>();
  let percent = $state<number | null>(100 * DEFAULT_TOLERANCE);
  let reference = $state<'double' | 'single'>();
  let chosen = $state([...OPTIONAL]);
  let studying = $state<string>();

  const latest = $derived(studies.get(model.id));
  const tolerance = $derived(percent && percent > 0 ? percent / 100 : DEFAULT_TOLERANCE);
  const isOnCpu = $derived(app.engine.device?.backend === 'cpu');
  const seconds = $derived(analyse(model.document, app.engine.device).plan?.expectedSeconds);
  const progress = $derived(app.labProgress);

  async function begin(): Promise<void> {
    const { id, name, document } = model;
    const { problems } = analyse(document, app.engine.device);
    if (problems.length > 0) throw new InputError(problems);
    studying = name;
    try {
      const stored = await workbench.transfer.store(document);
      // The note above the study already says what the CPU lacks.
      const modes: Precision[] = isOnCpu ? ['single'] : ['single', ...chosen];
      const study = await main.studyPrecisions({ document: stored, reference, modes });
      if (study) studies.set(id, { study, document });
    } finally {
      studying = undefined;
    }
  }

  function save(study: PrecisionStudy): Promise<void> {
    const files = Object.entries(precisionReport(study, tolerance));
    return saveFolder(
      `${study.name} precision`,
      files.map(([name, text]) => ({ name, bytes: new TextEncoder().encode(text) })),
    );
  }
</script>

<div class="lab">
  <div class="toolbar">
    <label>Tolerance <input type="number" min="0" step="any" bind:value={percent} /> %</label>
    <label>
      Against
      <select bind:value={reference}>
        <option value={undefined}>double, if it is quick</option>
        <option value="double">double</option>
        <option value="single">single</option>
      </select>
    </label>
    {#each OPTIONAL as precision (precision)}
      <label>
        <input type="checkbox" value={precision} bind:group={chosen} disabled={isOnCpu} />
        {modeName(precision)}
      </label>
    {/each}
    <span class="spacer muted clipped">
      {#if studying !== undefined && progress}
        {studying}: {modeName(progress.precision)}, {progress.mode + 1} of {progress.modes},
        {durationText(progress.secondsRemaining)} left
      {:else if studying !== undefined}Setting up…{/if}
    </span>
    {#if latest}<button onclick={() => save(latest.study)}>Save report…</button>{/if}
    {#if studying === undefined}
      <button
        class="primary"
        disabled={Boolean(workbench.active)}
        title={workbench.active && 'A run under way would spoil the timings'}
        onclick={begin}
      >
        Compare modes
      </button>
    {:else}
      <button onclick={() => main.cancelStudy()}>Cancel</button>
    {/if}
  </div>
  {#if isOnCpu && studying === undefined}
    <div class="limit" role="note" aria-label="Modes of this device">
      <span>
        The CPU has only double and single. The other modes need WebGPU, which runs slowly where there is no GPU: keep
        the model to a few hundred elements.
      </span>
      <button onclick={() => main.changeSettings({ backend: 'gpu' })}>Use WebGPU</button>
    </div>
  {/if}
  {#if studying !== undefined && !latest}
    <EmptyState
      title={progress ? `Running in ${modeName(progress.precision)}…` : 'Setting up…'}
      hint={progress && `Mode ${progress.mode + 1} of ${progress.modes}`}
    >
      <progress
        aria-label="Progress of the study"
        value={progress ? (progress.mode + progress.step / progress.steps) / progress.modes : 0}
      ></progress>
    </EmptyState>
  {:else if latest}
    <div class="study">
      {#if latest.document.text !== model.document.text}<p class="changed">
          The model has changed since this study.
        </p>{/if}
      {#key latest}<StudyView study={latest.study} {tolerance} />{/key}
    </div>
  {:else}
    <EmptyState
      title="How few bits can this model do with?"
      hint="The lab runs it once in each precision that the device has, measures each one's error, speed and memory, and names the fastest within your tolerance."
    >
      {#if seconds}<span class="muted">
          Each run takes about {durationText(seconds)}. A lower frequency is much quicker.
        </span>{/if}
    </EmptyState>
  {/if}
</div>

<style>
  .lab {
    display: flex;
    flex-direction: column;
    height: 100%;
    background: var(--panel);
  }
  label {
    display: flex;
    align-items: center;
    gap: 5px;
    margin-right: 4px;
  }
  input[type='number'] {
    width: 68px;
  }
  .spacer {
    flex: 1;
    text-align: right;
  }
  .limit {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--gap);
    padding: 6px 10px;
    border-bottom: 1px solid var(--border);
  }
  .limit button {
    flex: none;
  }
  .study {
    display: grid;
    align-content: start;
    gap: 12px;
    padding: 12px;
    overflow: auto;
  }
  .changed {
    margin: 0;
    color: var(--warning);
  }
</style>

<script lang="ts">
  import type { Settings } from '../../../main/app/ipc/messages.ts';
  import { bytesText } from '../editor/numbers.ts';
  import { app } from '../state/app.svelte.ts';
  import { main } from '../state/main-process.ts';
  import Dialog from '../widgets/Dialog.svelte';

  const THEMES = { system: 'As the system', light: 'Light', dark: 'Dark' };
  const BACKENDS = {
    auto: 'Automatic: a hardware GPU, else the CPU',
    gpu: 'WebGPU, even on a software adapter',
    simd: 'CPU, in single precision',
    cpu: 'CPU, in double precision: slow, for checks',
  };
  const PRECISIONS = {
    single: 'Single: 32 bits throughout',
    mixed: 'Mixed: 16 bits where they do no harm',
    half: 'Half: a 16-bit wavefield too',
    tensor: 'Tensor: half, on tensor cores',
  };

  const { settings, engine } = $derived(app);

  function setMegabytes(key: keyof Settings, field: HTMLInputElement): void {
    if (field.reportValidity()) void main.changeSettings({ [key]: field.valueAsNumber });
  }
</script>

{#snippet choice(key: 'theme' | 'backend' | 'precision', label: string, options: Record<string, string>)}
  <label for={key}>{label}</label>
  <select
    id={key}
    value={settings[key]}
    onchange={({ currentTarget }) => main.changeSettings({ [key]: currentTarget.value })}
  >
    {#each Object.entries(options) as [value, words] (value)}<option {value}>{words}</option>{/each}
  </select>
{/snippet}

{#snippet megabytes(key: 'runFramesMegabytes' | 'projectFramesMegabytes', label: string)}
  <label for={key}>{label}</label>
  <span>
    <input
      id={key}
      type="number"
      required
      min="8"
      max="1000000"
      value={settings[key]}
      onchange={({ currentTarget }) => setMegabytes(key, currentTarget)}
    />
    <span class="muted">MB</span>
  </span>
{/snippet}

<Dialog title="Settings" width={540}>
  <div class="fields">
    {@render choice('theme', 'Theme', THEMES)}
    {@render choice('backend', 'Compute on', BACKENDS)}
    <p class="muted">
      {#if engine.device}In use: {engine.device.adapter}.{:else}{engine.error ?? 'Starting the engine…'}{/if}
      {#if app.workbench?.active}A change applies from the next run.{/if}
    </p>
    {#if settings.backend === 'auto' || settings.backend === 'gpu'}
      {@render choice('precision', 'Precision', PRECISIONS)}
      <p class="muted">The Precision screen measures what each costs in accuracy, for your own model.</p>
      <label class="check">
        <input
          type="checkbox"
          checked={settings.tensorCores}
          onchange={({ currentTarget }) => main.changeSettings({ tensorCores: currentTarget.checked })}
        />
        Allow tensor cores (experimental)
      </label>
      {#if settings.tensorCores && !app.tensorCoresOn}<p class="muted">
          This takes effect when Lobatto next starts.
        </p>{/if}
    {/if}
    <span>Speed</span>
    <span>
      <button disabled={!engine.device || Boolean(app.workbench?.active)} onclick={() => main.measureAgain()}>
        Measure again
      </button>
    </span>
    <p class="muted">The device is timed to choose its fastest kernels, and to tell how long a run will take.</p>
    <label for="runGigabytes">Memory for a run</label>
    <span>
      <input
        id="runGigabytes"
        type="number"
        min="0"
        max="100000"
        step="any"
        placeholder="auto"
        value={settings.runGigabytes || ''}
        onchange={({ currentTarget }) =>
          currentTarget.reportValidity() && main.changeSettings({ runGigabytes: Number(currentTarget.value) })}
      />
      <span class="muted">GB</span>
    </span>
    <p class="muted">
      The Plan counts on the computer’s memory. A graphics card does not tell its own, so give it here.
    </p>

    <h3 class="section-title">Wavefield frames</h3>
    <label class="check">
      <input
        type="checkbox"
        checked={settings.recordWavefield}
        onchange={({ currentTarget }) => main.changeSettings({ recordWavefield: currentTarget.checked })}
      />
      Record frames and peak maps
    </label>
    {@render megabytes('runFramesMegabytes', 'Budget for a run')}
    {@render megabytes('projectFramesMegabytes', 'Budget for a project')}
    <p class="muted">
      Frames are kept in a folder beside the project. Past the project's budget, those of the oldest runs are cleared.
      Traces and peak maps are in the project itself, and always stay.
    </p>
    {#if app.workbench}
      <span>In this project</span>
      <span>
        {bytesText(app.frameBytes)}
        <button disabled={app.frameBytes === 0} onclick={() => main.clearFrames()}>Clear frames</button>
      </span>
    {/if}
  </div>
</Dialog>

<style>
  .fields {
    display: grid;
    grid-template-columns: 140px minmax(0, 1fr);
    align-items: center;
    gap: 8px 12px;
  }
  .fields > span,
  .check {
    display: flex;
    align-items: center;
    gap: var(--gap);
  }
  h3 {
    grid-column: 1 / -1;
    margin-top: 8px;
    padding-top: 14px;
    border-top: 1px solid var(--border);
  }
  p,
  .check {
    grid-column: 2;
  }
  p {
    margin: 0;
    font-size: var(--text-small);
  }
  input[type='number'] {
    width: 100px;
  }
</style>

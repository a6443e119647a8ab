<script module lang="ts">
  import type { LabResults } from '../../../main/app/ipc/messages.ts';

  /** The latest, which is there again when the dialog next opens. */
  let report = $state.raw<LabResults['benchmark']>();
</script>

<script lang="ts">
  import { formatBytes } from '../../../core/exports/amounts.ts';
  import { describeSelfTest, resultRows, rooflineOf } from '../../../core/exports/bench-tables.ts';
  import { messageOf } from '../../../core/exports/figure/format.ts';
  import { kernelRows, rooflineSvg } from '../../../core/exports/roofline.ts';
  import { InputError } from '../../../core/model/input-error.ts';
  import { saveFolder } from '../actions/saving.ts';
  import { analyse } from '../editor/analysis.ts';
  import { app } from '../state/app.svelte.ts';
  import { main } from '../state/main-process.ts';
  import { getWorkbench } from '../state/workbench.svelte.ts';
  import Dialog from '../widgets/Dialog.svelte';

  const workbench = getWorkbench();
  let isBuiltIn = $state(!workbench.model);
  let measuring = $state(false);
  let error = $state<string>();

  const isBusy = $derived(Boolean(workbench.active ?? app.labProgress));
  const roofline = $derived(report && rooflineOf(report, report.adapter));
  const picture = $derived(roofline && rooflineSvg(roofline));

  $effect(() => () => measuring && void main.cancelStudy());

  async function measure(): Promise<void> {
    [measuring, report, error] = [true, undefined, undefined];
    try {
      const document = isBuiltIn ? undefined : workbench.model?.document;
      const problems = document ? analyse(document, app.engine.device).problems : [];
      if (problems.length > 0) throw new InputError(problems);
      report = await main.benchmark({ document: document && (await workbench.transfer.store(document)) });
    } catch (cause) {
      error = messageOf(cause);
    }
    measuring = false;
  }

  function save(): Promise<void> {
    const texts = { 'bench.json': JSON.stringify(report, null, 2), ...(picture && { 'roofline.svg': picture }) };
    const files = Object.entries(texts).map(([name, text]) => ({ name, bytes: new TextEncoder().encode(text) }));
    app.dialog = undefined;
    return saveFolder('Benchmark', files);
  }
</script>

{#snippet figures(label: string, [headings, ...rows]: string[][])}
  <div class="number-table">
    <table aria-label={label}>
      <thead>
        <tr>
          {#each headings as heading (heading)}<th>{heading}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each rows as cells, row (row)}
          <tr>
            {#each cells as cell, column (column)}<td class="clipped" title={cell}>{cell}</td>{/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
{/snippet}

<Dialog title="Benchmark" width={860}>
  <div class="benchmark">
    <label>
      Time the steps of
      <select bind:value={isBuiltIn} disabled={measuring}>
        {#if workbench.model}<option value={false}>{workbench.model.name}</option>{/if}
        <option value={true}>A half-space, sized for the device</option>
      </select>
    </label>
    {#if error}
      <p class="failed" role="alert">{error}</p>
    {:else if measuring}
      <progress aria-label="Measuring"></progress>
    {:else if report}
      <p>
        {report.adapter}, in {report.precision} precision, copies {formatBytes(report.copyRate)}/s.
        <span class={{ failed: !report.selfTest.passed }}>Its self-test {describeSelfTest(report.selfTest)}.</span>
      </p>
      {@render figures('Whole steps', resultRows(report))}
      {#if roofline && picture}
        {@render figures('Kernels', kernelRows(roofline))}
        <img alt="Roofline" src="data:image/svg+xml,{encodeURIComponent(picture)}" />
      {:else}
        <p class="muted">Each kernel’s time and the roofline need WebGPU, with timestamps.</p>
      {/if}
    {:else}
      <p class="muted">
        This times each kernel against what the device can do at most, and tests the device against a closed form. It
        takes the device and the precision of the settings.
      </p>
    {/if}
  </div>
  {#snippet footer()}
    {#if report}<button onclick={save}>Save report…</button>{/if}
    {#if measuring}
      <button onclick={() => main.cancelStudy()}>Cancel</button>
    {:else}
      {#if isBusy}<span class="muted">A run under way would spoil the timings.</span>{/if}
      <button class="primary" disabled={isBusy} onclick={measure}>Measure</button>
    {/if}
  {/snippet}
</Dialog>

<style>
  .benchmark {
    display: grid;
    gap: 12px;
  }
  label {
    display: flex;
    align-items: center;
    gap: var(--gap);
  }
  select {
    max-width: 60%;
  }
  p {
    margin: 0;
  }
  progress {
    width: 100%;
  }
  img {
    justify-self: center;
    max-width: 100%;
  }
  .failed {
    color: var(--danger);
  }
</style>

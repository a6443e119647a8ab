<script lang="ts">
  import { TRACE_FORMATS, traceFormatLabel, type TraceFormat } from '../../../core/formats/trace-formats.ts';
  import type { RunSummary } from '../../../main/app/ipc/messages.ts';
  import { exportName } from '../actions/runs.ts';
  import { saveRun } from '../actions/saving.ts';
  import { counted } from '../editor/numbers.ts';
  import { app } from '../state/app.svelte.ts';
  import { getWorkbench } from '../state/workbench.svelte.ts';
  import Dialog from '../widgets/Dialog.svelte';

  const DESCRIPTIONS: Readonly<Record<TraceFormat, string>> = {
    specfem: 'Time and value, in a file for each station and component.',
    csv: 'A table for each station, with units in its headings.',
  };

  let { run }: { run: RunSummary } = $props();
  const workbench = getWorkbench();
  let formats = $state<TraceFormat[]>(['csv']);
  let busy = $state(false);

  async function save(): Promise<void> {
    busy = true;
    await saveRun(exportName(workbench), run.id, [...formats]).finally(() => {
      if (app.dialog === 'export') app.dialog = undefined;
    });
  }
</script>

<Dialog title="Export the traces of run {run.id}" width={480}>
  <p>
    {counted(run.facts?.stations ?? 0, 'station')} of {counted(run.samplesReady, 'sample')}, as recorded: east, north
    and up, unfiltered. They go into a new folder, with the record of the run.
    {#if run.status !== 'done'}<strong>The run did not reach its end, so they are short.</strong>{/if}
  </p>
  {#each TRACE_FORMATS as format (format)}
    <label>
      <input type="checkbox" value={format} bind:group={formats} disabled={busy} />
      <span>{traceFormatLabel(format)}</span>
      <span class="muted">{DESCRIPTIONS[format]}</span>
    </label>
  {/each}
  {#snippet footer()}
    <button class="primary" disabled={busy || formats.length === 0} onclick={save}>
      {busy ? 'Exporting…' : 'Choose a folder…'}
    </button>
  {/snippet}
</Dialog>

<style>
  p {
    margin: 0;
  }
  label {
    display: grid;
    grid-template-columns: auto 1fr;
    align-items: center;
    gap: 0 var(--gap);
    margin-top: 12px;
  }
  .muted {
    grid-column: 2;
    font-size: var(--text-small);
  }
</style>

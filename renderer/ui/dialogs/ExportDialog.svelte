<script lang="ts" module>
  /** The formats stay as they were last chosen. */
  let formats = $state<RunFormat[]>(['csv']);
</script>

<script lang="ts">
  import { FOLDER_LABELS, isTraceFormat, RUN_FORMATS, type RunFormat } from '../../../core/exports/run-formats.ts';
  import type { TraceChoice } from '../../../core/formats/trace-choice.ts';
  import { traceFormatLabel } from '../../../core/formats/trace-formats.ts';
  import { QUANTITIES, type Quantity } from '../../../core/model/schema.ts';
  import { quantityName } from '../../../core/model/traces.ts';
  import { bestSourceOf } from '../../../core/signal/calculus.ts';
  import type { RunSummary } from '../../../main/app/ipc/messages.ts';
  import { exportName } from '../actions/runs.ts';
  import { saveRun } from '../actions/saving.ts';
  import { counted } from '../editor/numbers.ts';
  import { capitalised } from '../../../core/exports/figure/format.ts';
  import { choices } from '../seismograms/choices.svelte.ts';
  import BandWarning from '../seismograms/controls/BandWarning.svelte';
  import { app } from '../state/app.svelte.ts';
  import { getWorkbench } from '../state/workbench.svelte.ts';
  import Dialog from '../widgets/Dialog.svelte';

  const DESCRIPTIONS: Readonly<Record<RunFormat, string>> = {
    specfem: 'Time and value, a file for each trace',
    csv: 'A table for each station, with units',
    sac: 'With event, station and distance headers',
    mseed: 'With StationXML and QuakeML beside it',
    segy: 'A gather for each component, with offsets',
    asdf: 'Traces, stations and events in one file',
    spectra: 'PSA at 5 % damping and peak motions, as two tables',
    paraview: 'Mesh, materials and wavefield, as a time series',
    geotiff: 'Maps of peak velocity and acceleration',
    deck: 'The model, to check against SPECFEM3D',
  };

  let { run }: { run: RunSummary } = $props();
  const workbench = getWorkbench();
  const recorded = $derived(workbench.run?.shown?.traces.quantities ?? []);
  let stations = $state('');
  let quantity = $state<Quantity | undefined>();
  // What is done to the traces on screen is what is wanted in the files, until it is changed here.
  const { low = null, high = null, order, zeroPhase } = choices.filter;
  let rotate = $state(choices.frame !== 'geographic');
  let causal = $state(!zeroPhase);
  const hertz = $state<Record<'low' | 'high' | 'sampleRate', number | null>>({ low, high, sampleRate: null });
  let busy = $state(false);
  let fault = $state('');

  function canWrite(format: RunFormat): boolean {
    return format !== 'geotiff' || workbench.run?.peaks !== undefined;
  }

  async function save(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const choice: TraceChoice = {
      stations: stations.trim() ? stations.split(',').map((code) => code.trim()) : undefined,
      quantities: quantity && [quantity],
      rotate,
      order: (hertz.low ?? hertz.high) === null ? undefined : order,
      causal,
      low: hertz.low ?? undefined,
      high: hertz.high ?? undefined,
      sampleRate: hertz.sampleRate ?? undefined,
    };
    [busy, fault] = [true, ''];
    try {
      await saveRun(exportName(workbench), run.id, formats.filter(canWrite), choice);
      if (app.dialog === 'export') app.dialog = undefined;
    } catch (error) {
      // The dialog stays, so that the choice can be mended.
      fault = (error as Error).message;
    } finally {
      busy = false;
    }
  }
</script>

{#snippet frequency(key: keyof typeof hertz, label: string, placeholder: string)}
  <input type="number" min="0.000001" step="any" aria-label="{label} (Hz)" {placeholder} bind:value={hertz[key]} />
{/snippet}

<Dialog title="Export the traces of run {run.id}" width={580}>
  <p>
    {counted(run.facts?.stations ?? 0, 'station')} of {counted(run.samplesReady, 'sample')}. They go into a new folder,
    with the record of the run.
    {#if run.status !== 'done'}<strong>The run did not reach its end, so they are short.</strong>{/if}
  </p>
  <form id="export" onsubmit={save}>
    <fieldset aria-label="Formats" disabled={busy}>
      {#each RUN_FORMATS as format (format)}
        <label>
          <input type="checkbox" value={format} bind:group={formats} disabled={!canWrite(format)} />{isTraceFormat(
            format,
          )
            ? traceFormatLabel(format)
            : FOLDER_LABELS[format]}
        </label>
        <span class="muted">{DESCRIPTIONS[format]}</span>
      {/each}
    </fieldset>
    <fieldset aria-label="Traces" disabled={busy || !formats.some(isTraceFormat)}>
      <label for="export-stations">Stations</label>
      <input id="export-stations" placeholder="All, or codes such as L01, XX.B*" bind:value={stations} />
      <label for="export-quantity">Quantity</label>
      <select id="export-quantity" bind:value={quantity}>
        <option value={undefined}>As recorded</option>
        {#each QUANTITIES.filter((wanted) => bestSourceOf(wanted, recorded)) as value (value)}
          <option {value}>{capitalised(quantityName(value))}</option>
        {/each}
      </select>
      <label for="export-frame">Components</label>
      <select id="export-frame" bind:value={rotate}>
        <option value={false}>East, north, up</option>
        <option value={true}>Radial, transverse, up</option>
      </select>
      <span>Filter</span>
      <span>
        {@render frequency('low', 'Low corner', 'low')} to {@render frequency('high', 'High corner', 'high')} Hz, order {order}
        <label><input type="checkbox" bind:checked={causal} />Causal</label>
      </span>
      <span>Sample rate</span>
      <span>{@render frequency('sampleRate', 'Sample rate', 'as run')} Hz</span>
    </fieldset>
    {#if workbench.run?.shown && formats.some(isTraceFormat)}
      <BandWarning run={workbench.run.shown} high={hertz.high ?? undefined} onfilter={(high) => (hertz.high = high)} />
    {/if}
  </form>
  {#if fault}<p role="alert">{fault}</p>{/if}
  {#snippet footer()}
    <button class="primary" form="export" disabled={busy || !formats.some(canWrite)}>
      {busy ? 'Exporting…' : 'Choose a folder…'}
    </button>
  {/snippet}
</Dialog>

<style>
  p {
    margin: 0;
  }
  [role='alert'] {
    margin-top: 12px;
    color: var(--danger);
  }
  fieldset {
    display: grid;
    grid-template-columns: 156px minmax(0, 1fr);
    align-items: center;
    gap: 8px 12px;
    margin: 12px 0 0;
    padding: 12px 0 0;
    border: none;
    border-top: 1px solid var(--border);
  }
  label,
  span {
    display: flex;
    align-items: center;
    gap: var(--gap);
  }
  input[type='number'] {
    width: 84px;
  }
</style>

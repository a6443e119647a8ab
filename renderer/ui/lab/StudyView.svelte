<script lang="ts">
  import { quantityName } from '../../../core/model/traces.ts';
  import { differenceChart, MODE_COLOURS, traceChart } from '../../../core/solver/lab/charts.ts';
  import {
    adviseMode,
    describeAdvice,
    isWithin,
    modeName,
    type PrecisionStudy,
  } from '../../../core/solver/lab/study.ts';
  import { modeFigures, stationRows } from '../../../core/solver/lab/tables.ts';
  import type { Settings } from '../../../main/app/ipc/messages.ts';
  import { brief, bytesText, counted } from '../editor/numbers.ts';
  import { app } from '../state/app.svelte.ts';
  import { main } from '../state/main-process.ts';
  import LabChart from './LabChart.svelte';

  let { study, tolerance }: { study: PrecisionStudy; tolerance: number } = $props();
  let shown = $state(0);

  const { modes, missing, warnings } = $derived(study);
  const { precision: advised } = $derived(adviseMode(study, tolerance));
  const figures = $derived(modeFigures(study));
  const [headings, ...stations] = $derived(stationRows(study));

  function useAdvised(): Promise<void> {
    if (advised === 'double') return main.changeSettings({ backend: 'cpu' });
    const precision = advised as Settings['precision'];
    return main.changeSettings({ precision, ...(app.settings.backend === 'cpu' && { backend: 'simd' }) });
  }
</script>

<div class="advice">
  <strong role="status">{describeAdvice(study, tolerance)}</strong>
  {#if app.engine.device?.precision === advised}
    <span class="muted">Runs use it now.</span>
  {:else}
    <button onclick={useAdvised}>Use {advised}</button>
  {/if}
  <span class="aside">
    {counted(study.elements, 'element')} · {counted(study.steps, 'step')} · compared up to {brief(study.band)} Hz
  </span>
</div>

<table aria-label="Modes">
  <thead>
    <tr>
      <th>Mode</th><th></th><th>Step</th><th>Memory</th>
      {#each figures.headings as heading (heading)}<th>{heading}</th>{/each}
    </tr>
  </thead>
  <tbody>
    {#each modes as mode (mode.precision)}
      {const within = $derived(isWithin(mode, tolerance))}
      <tr class={{ advised: mode.precision === advised }} title={mode.adapter}>
        <td><span class="key" style:background={MODE_COLOURS[mode.precision]}></span>{modeName(mode.precision)}</td>
        <td class={within ? 'muted' : 'far'}>{!mode.differences ? 'reference' : within ? 'within' : 'too far'}</td>
        <td>{brief(1000 * mode.secondsPerStep)} ms</td>
        <td>{bytesText(mode.deviceBytes)}</td>
        {#each figures.of(mode) as figure, column (column)}<td>{figure}</td>{/each}
      </tr>
    {/each}
  </tbody>
</table>
{#each missing as { precision, reason } (precision)}<p class="muted">{reason}</p>{/each}
{#each warnings as warning (warning)}<p>{warning}</p>{/each}

{#if modes.length > 1}
  <div class="charts">
    {#if stations.length > 0}<LabChart chart={differenceChart(study, 'error')} />{/if}
    <LabChart chart={differenceChart(study, 'drift')} />
  </div>
{/if}
{#if modes[0].traces.length > 0}
  <label>
    <span class="section-title">Traces</span>
    <select bind:value={shown}>
      {#each modes[0].traces as { station, quantity }, index (index)}
        <option value={index}>{station} {quantityName(quantity)}</option>
      {/each}
    </select>
  </label>
  <div class="charts">
    <LabChart chart={traceChart(study, shown)} />
    <LabChart chart={traceChart(study, shown, true)} />
  </div>
{/if}
{#if stations.length > 0}
  <table aria-label="Misfit at each station">
    <thead>
      <tr>
        {#each headings as heading (heading)}<th>{heading}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each stations as cells, row (row)}
        <tr>
          {#each cells as cell, column (column)}<td>{cell}</td>{/each}
        </tr>
      {/each}
    </tbody>
  </table>
{/if}

<style>
  .advice,
  label {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--gap);
  }
  .charts {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(320px, 1fr));
    gap: var(--gap);
  }
  table {
    border-spacing: 0;
    white-space: nowrap;
  }
  th,
  td {
    padding: 3px 8px;
    border-bottom: 1px solid var(--grid);
    text-align: right;
  }
  tr > :nth-child(-n + 2) {
    text-align: left;
  }
  th {
    color: var(--text-muted);
    font-size: var(--text-small);
    font-weight: 600;
  }
  th::first-letter {
    text-transform: uppercase;
  }
  .advised {
    background: var(--selection);
  }
  .far {
    color: var(--danger);
  }
  .key {
    display: inline-block;
    width: 14px;
    height: 3px;
    margin: 0 6px 3px 0;
  }
  p {
    margin: 0;
    font-size: var(--text-small);
  }
</style>

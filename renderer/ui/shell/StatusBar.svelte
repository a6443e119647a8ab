<script lang="ts">
  import { describePrecision } from '../../../core/solver/precision.ts';
  import Icon from '../editor/fields/Icon.svelte';
  import { bytesText } from '../editor/numbers.ts';
  import RunProgress from '../runs/RunProgress.svelte';
  import { app } from '../state/app.svelte.ts';

  const { engine, settings, workbench } = $derived(app);
  const queued = $derived(
    workbench?.project.runs.filter(({ status, tally }) => status === 'queued' && !tally).length ?? 0,
  );

  const warning = $derived.by(() => {
    const { device, error } = engine;
    if (!device || device.hardware) return error;
    if (device.backend === 'gpu') return 'This adapter is software, not a GPU, so runs are slow.';
    if (settings.backend !== 'auto') return 'Runs use the CPU, as chosen in Settings.';
    return 'No hardware GPU was found, so runs use the CPU and are much slower.';
  });
</script>

<footer>
  <div role="status" aria-label="Device">
    <button class="quiet" title="Choose the device" onclick={() => (app.dialog = 'settings')}>
      <Icon name="chip" />
      {engine.device?.adapter ?? (engine.error ? 'No device' : 'Looking for a GPU…')}
      {#if engine.device?.backend === 'gpu' && engine.device.precision !== 'single'}· {describePrecision(
          engine.device.precision,
        )}{/if}
    </button>
    {#if warning}
      <Icon name={engine.error ? 'error' : 'warning'} />
      <span class="clipped warning" title={warning}>{warning}</span>
    {/if}
  </div>
  {#if workbench?.active}
    {const { runId } = $derived(workbench.active)}
    <div class="queue">
      <button class="quiet" title="Show this run" onclick={() => workbench.showRun(runId)}>Run {runId}</button>
      <RunProgress active={workbench.active} />
      {#if queued > 0}<span class="muted">{queued} queued</span>{/if}
    </div>
  {/if}
  {#if workbench}
    <button class="quiet muted" title="Disk space taken by wavefield frames" onclick={() => (app.dialog = 'settings')}>
      Frames: {bytesText(app.frameBytes)} of {bytesText(settings.projectFramesMegabytes * 1e6)}
    </button>
  {/if}
</footer>

<style>
  footer {
    --control-height: 22px;
    display: flex;
    align-items: center;
    gap: 16px;
    height: 27px;
    padding: 0 4px;
    border-top: 1px solid var(--border);
    background: var(--background);
    font-size: var(--text-small);
  }
  div {
    display: flex;
    align-items: center;
    gap: 5px;
    white-space: nowrap;
  }
  [role='status'] {
    flex: 1;
    min-width: 0;
  }
  .warning {
    color: var(--warning);
  }
</style>

<script lang="ts">
  import type { ActiveRun } from '../../../main/app/ipc/messages.ts';
  import IconButton from '../editor/fields/IconButton.svelte';
  import { main } from '../state/main-process.ts';
  import { durationText } from '../wording.ts';

  let { active }: { active: ActiveRun } = $props();
  const { runId, phase, progress, solving } = $derived(active);
  const percent = $derived(Math.floor(100 * (progress ? progress.step / progress.steps : (solving?.share ?? 0))));
  const words = $derived.by(() => {
    if (phase === 'cancelling') return 'Cancelling…';
    if (solving) return `${solving.stage}…`;
    if (phase === 'paused') return `Paused at ${percent} %`;
    return progress ? `${percent} %, ${durationText(progress.secondsRemaining)} left` : 'Setting up…';
  });
</script>

<!-- Never indeterminate: that animation would redraw the window sixty times a second, at the solver's expense. -->
<progress aria-label="Progress of run {runId}" max="100" value={percent}></progress>
<span class="words">{words}</span>
{#if !solving}<IconButton
    icon={phase === 'paused' ? 'play' : 'pause'}
    label="{phase === 'paused' ? 'Resume' : 'Pause'} run {runId}"
    disabled={phase === 'cancelling'}
    onclick={() => main.setPaused(phase !== 'paused')}
  />{/if}
<IconButton
  icon="stop"
  label="Cancel run {runId}"
  disabled={phase === 'cancelling'}
  onclick={() => main.cancelRun(runId)}
/>

<style>
  progress {
    flex: none;
  }
  .words {
    min-width: 104px;
    white-space: nowrap;
  }
</style>

<script lang="ts">
  import type { FrameLayout } from '../../../../core/solver/views.ts';
  import type { Playback } from '../playback.svelte.ts';
  import { timeOfFrame } from '../timeline.ts';
  import { formatTime } from '../units.ts';

  interface Props {
    playback: Playback;
    layout: FrameLayout;
    available: number;
    framesPerSecond: number;
  }

  let { playback, layout, available, framesPerSecond = $bindable() }: Props = $props();

  const RATES = [5, 10, 15, 30, 60];
  const last = $derived(Math.max((playback.running ? layout.frameCount : available) - 1, 0));
  const timeText = (index: number): string => formatTime(timeOfFrame(layout, index), layout.interval);

  function scrub({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    playback.goTo(currentTarget.valueAsNumber);
    // The thumb cannot go past the frames made so far.
    currentTarget.valueAsNumber = playback.index;
  }
</script>

<div role="group" aria-label="Timeline">
  <button
    class="quiet play"
    aria-label={playback.playing ? 'Pause playback' : 'Play'}
    title="{playback.playing ? 'Pause' : 'Play'} (Space)"
    disabled={available < 2}
    onclick={playback.toggle}
  >
    <svg viewBox="0 0 16 16" aria-hidden="true">
      <path d={playback.playing ? 'M3.5 2.5h3v11h-3zM9.5 2.5h3v11h-3z' : 'M4 2l10 6-10 6z'} />
    </svg>
  </button>
  <input
    type="range"
    min="0"
    max={last}
    aria-label="Time"
    aria-valuetext={timeText(playback.index)}
    disabled={available === 0}
    style:--filled="{(100 * Math.max(available - 1, 0)) / Math.max(last, 1)}%"
    value={playback.index}
    oninput={scrub}
  />
  <span class="time">{timeText(playback.index)} <span class="muted">/ {timeText(last)}</span></span>
  {#if playback.running}
    <button
      aria-pressed={playback.following}
      title="Follow the newest frame"
      onclick={() => playback.goTo(playback.following ? playback.index : undefined)}
    >
      Live
    </button>
  {/if}
  <select aria-label="Playback speed" title="Playback and film speed" bind:value={framesPerSecond}>
    {#each RATES as rate (rate)}<option value={rate}>{rate} frames/s</option>{/each}
  </select>
</div>

<style>
  div {
    display: flex;
    align-items: center;
    gap: var(--gap);
    padding: 4px 10px 4px 6px;
    border-top: 1px solid var(--border);
    background: var(--panel);
  }

  .play {
    padding: 0 6px;
  }

  svg {
    width: 14px;
    fill: currentColor;
  }

  input {
    flex: 1;
    width: 0;
  }

  .time {
    white-space: nowrap;
  }

  select {
    padding: 0 2px;
    border-color: transparent;
    color: var(--text-muted);
    font-size: var(--text-small);
  }
</style>

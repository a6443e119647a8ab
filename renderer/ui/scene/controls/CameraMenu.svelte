<script lang="ts">
  import { CAMERA_PRESETS, type Orbit } from '../orbit.ts';
  import Menu from './Menu.svelte';

  let { orbit = $bindable() }: { orbit: Orbit } = $props();
</script>

<Menu label="Camera" icon="M8 1.8l5.5 3v6.4l-5.5 3-5.5-3V4.8zM2.5 4.8l5.5 3 5.5-3M8 7.8v6.4">
  {#snippet children(close)}
    {#each CAMERA_PRESETS as preset, index (preset)}
      <button
        class="quiet"
        aria-keyshortcuts={String(index + 1)}
        onclick={() => {
          orbit = preset.orbit;
          close();
        }}
      >
        {preset.label} <span class="muted" aria-hidden="true">{index + 1}</span>
      </button>
    {/each}
    <hr />
    <label>
      <input
        type="checkbox"
        bind:checked={() => orbit.perspective, (perspective) => (orbit = { ...orbit, perspective })}
      />
      Perspective
    </label>
    <hr />
    <p class="muted">Drag or use the arrow keys to turn, with Shift to slide. Scroll or press + and − to zoom.</p>
  {/snippet}
</Menu>

<style>
  p {
    max-width: 190px;
    margin: 0;
    font-size: var(--text-small);
  }
</style>

<script lang="ts">
  import type { QuantityGroup } from '../quantities.ts';
  import { seesThrough, type Mode, type Settings } from '../settings.ts';
  import Dial from './Dial.svelte';
  import Menu from './Menu.svelte';

  interface Props {
    settings: Settings;
    group: QuantityGroup;
    mode: Mode;
  }

  let { settings = $bindable(), group, mode }: Props = $props();
</script>

<Menu label="Display" icon="M2 4h12M2 8h12M2 12h12M5 2.5v3M11 6.5v3M7 10.5v3">
  <label><input type="checkbox" bind:checked={settings.mesh[group]} /> Element mesh</label>
  <label><input type="checkbox" bind:checked={settings.markers} /> Sources and stations</label>
  <label><input type="checkbox" bind:checked={settings.labels} disabled={!settings.markers} /> Names</label>
  <label><input type="checkbox" bind:checked={settings.axes} /> Axes, scale and north</label>
  <hr />
  <Dial label="Vertical exaggeration" least={1 / 4} most={16} bind:value={settings.exaggeration} />
  {#if seesThrough(mode)}
    <label>
      <span class="name">Ground opacity</span>
      <input type="range" min="0" max="1" step="0.05" aria-label="Ground opacity" bind:value={settings.groundOpacity} />
      <span class="value muted">{Math.round(100 * settings.groundOpacity)} %</span>
    </label>
  {/if}
  {#if mode === 'volume'}
    <Dial label="Volume opacity" least={1 / 8} most={8} bind:value={settings.volumeDensity} />
  {/if}
</Menu>

<style>
  .name {
    flex: 1;
  }

  input[type='range'] {
    width: 100px;
  }

  .value {
    width: 40px;
  }
</style>

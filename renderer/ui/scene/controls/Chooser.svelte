<script lang="ts">
  import { QUANTITIES, type QuantityGroup, type QuantityName } from '../quantities.ts';
  import { MODES, modesOf, type Mode, type Settings } from '../settings.ts';

  interface Props {
    settings: Settings;
    /** What is shown, which differs from `settings` while a choice has no data. */
    shown: Settings;
    groups: readonly QuantityGroup[];
  }

  let { settings = $bindable(), shown, groups }: Props = $props();

  const NAMES = Object.keys(QUANTITIES) as QuantityName[];
  const modes = $derived(modesOf(QUANTITIES[shown.quantity].group));
  const listed: Mode[] = $derived(modesOf(groups.includes('Wavefield') ? 'Wavefield' : 'Model'));
</script>

<select aria-label="Colour by" bind:value={() => shown.quantity, (name) => (settings.quantity = name)}>
  {#each groups as group (group)}
    <optgroup label={group}>
      {#each NAMES.filter((name) => QUANTITIES[name].group === group) as name (name)}
        <option value={name}>{QUANTITIES[name].label}</option>
      {/each}
    </optgroup>
  {/each}
</select>
<div role="group" aria-label="Show as">
  {#each listed as mode (mode)}
    <button aria-pressed={shown.mode === mode} disabled={!modes.includes(mode)} onclick={() => (settings.mode = mode)}>
      {MODES[mode]}
    </button>
  {/each}
</div>

<style>
  select {
    flex: 0 1 150px;
    width: 0;
    min-width: 90px;
    padding: 0 4px;
  }

  div {
    display: flex;
    margin-right: auto;
  }

  button + button {
    margin-left: -1px;
    border-top-left-radius: 0;
    border-bottom-left-radius: 0;
  }

  button:not(:last-child) {
    border-top-right-radius: 0;
    border-bottom-right-radius: 0;
  }

  button:is([aria-pressed='true'], :hover) {
    z-index: 1;
  }

  @container scene (width < 560px) {
    button {
      padding: 0 6px;
      font-size: var(--text-small);
    }
  }
</style>

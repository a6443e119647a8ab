<script lang="ts">
  import type { Settings } from '../settings.ts';
  import Dial from './Dial.svelte';
  import Menu from './Menu.svelte';

  interface Props {
    settings: Settings;
    unit: string;
    /** The top of the scale as last drawn. */
    limit: number | undefined;
  }

  let { settings = $bindable(), unit, limit }: Props = $props();
  const fixed = $derived(settings.fixedLimits[unit]);
  const group = $props.id();
  let invalid = $state(false);

  function fix(value: number | undefined): void {
    invalid = value !== undefined && !(value > 0 && value < Infinity);
    if (!invalid) settings.fixedLimits[unit] = value;
  }
</script>

<Menu label="Colour scale" icon="M3 2h4v12H3zM7 3h3M7 8h6M7 13h3M3 6h4M3 10h4">
  <label>
    <input type="radio" name={group} checked={fixed === undefined} onchange={() => fix(undefined)} />
    Automatic
  </label>
  <div class="detail">
    <Dial label="Gain" least={1 / 16} most={64} disabled={fixed !== undefined} bind:value={settings.gain} />
  </div>
  <label>
    <input
      type="radio"
      name={group}
      checked={fixed !== undefined}
      onchange={() => fix(Number((limit ?? 1).toPrecision(2)))}
    />
    Fixed
  </label>
  <label class="detail">
    <span>Limit</span>
    <input
      type="number"
      step="any"
      aria-label="Limit, {unit}"
      aria-invalid={invalid}
      disabled={fixed === undefined}
      value={(fixed ?? limit)?.toExponential(fixed === undefined ? 1 : undefined)}
      onchange={({ currentTarget }) => fix(currentTarget.valueAsNumber)}
    />
    <span class="unit muted">{unit}</span>
  </label>
  {#if invalid}<span class="detail problem" role="alert">Give a number above zero.</span>{/if}
  <hr />
  <label><input type="checkbox" bind:checked={settings.squareRoot} /> Lift weak waves (square root)</label>
</Menu>

<style>
  .detail {
    margin-left: 21px;
  }

  input[type='number'] {
    width: 100px;
    margin-left: auto;
  }

  .unit {
    width: 40px;
  }

  .problem {
    color: var(--danger);
  }
</style>

<script lang="ts">
  import { formatNumber } from '../units.ts';

  /** A slider for a factor, in even steps of its logarithm. */
  interface Props {
    label: string;
    value: number;
    least: number;
    most: number;
    disabled?: boolean;
  }

  let { label, value = $bindable(), least, most, disabled = false }: Props = $props();
  const text = $derived(`×${formatNumber(value, 2)}`);
</script>

<label>
  <span class="name">{label}</span>
  <input
    type="range"
    min={Math.log2(least)}
    max={Math.log2(most)}
    step="0.25"
    aria-label={label}
    aria-valuetext={text}
    {disabled}
    bind:value={() => Math.log2(value), (exponent) => (value = Number((2 ** exponent).toPrecision(2)))}
    ondblclick={() => (value = 1)}
  />
  <span class="value muted">{text}</span>
</label>

<style>
  label {
    display: flex;
    align-items: center;
    gap: var(--gap);
  }

  .name {
    flex: 1;
    white-space: nowrap;
  }

  input {
    width: 100px;
  }

  .value {
    width: 40px;
  }
</style>

<script lang="ts">
  import type { Vec3 } from '../../../../core/model/vector.ts';
  import { alongAxes, AXES, toMetres, type Axis, type Box } from '../box.ts';
  import { formatCoordinate } from '../units.ts';

  interface Props {
    box: Box;
    at: Vec3;
    shown: boolean[];
    onmove: (at: Vec3) => void;
    ontoggle: (axis: Axis, shown: boolean) => void;
  }

  const { box, at, shown, onmove, ontoggle }: Props = $props();
  const NAMES = ['East', 'North', 'z'];
</script>

<div role="group" aria-label="Slices">
  {#each AXES as axis (axis)}
    {const text = $derived(formatCoordinate(toMetres(box, axis, at[axis]), Math.max(...box.size)))}
    <span class="slice">
      <label>
        <input
          type="checkbox"
          aria-label="Show the {NAMES[axis]} slice"
          checked={shown[axis]}
          onchange={({ currentTarget }) => ontoggle(axis, currentTarget.checked)}
        />
        {NAMES[axis]}
      </label>
      <input
        type="range"
        min="0"
        max="1"
        step="0.005"
        aria-label="{NAMES[axis]} slice position"
        aria-valuetext={text}
        disabled={!shown[axis]}
        value={at[axis]}
        oninput={({ currentTarget }) => onmove(alongAxes((a) => (a === axis ? currentTarget.valueAsNumber : at[a])))}
      />
      <span class="muted">{text}</span>
    </span>
  {/each}
</div>

<style>
  div {
    display: flex;
    gap: 2.5%;
    padding: 5px 10px;
    border-bottom: 1px solid var(--border);
    background: var(--panel);
    font-size: var(--text-small);
    white-space: nowrap;
  }

  .slice,
  label {
    display: flex;
    align-items: center;
    gap: 5px;
  }

  .slice {
    flex: 0 1 280px;
    min-width: 0;
  }

  input[type='range'] {
    flex: 1;
    width: 0;
  }

  .muted {
    min-width: 50px;
  }
</style>

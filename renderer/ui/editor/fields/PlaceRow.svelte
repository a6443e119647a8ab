<script lang="ts">
  import type { Snippet } from 'svelte';
  import { groundHeight } from '../../../../core/model/ground.ts';
  import { choose } from '../document/changes.ts';
  import { numberAt, valueAt } from '../document/raw.ts';
  import { snap } from '../numbers.ts';
  import { isInDegrees, pointsOf, switchUnits } from '../places.ts';
  import { getSession } from '../session.svelte.ts';
  import IconButton from './IconButton.svelte';
  import NumberInput from './NumberInput.svelte';
  import Row from './Row.svelte';
  import { pointColumns, type PlaceSpec } from './specs.ts';

  const AXES: Record<string, readonly [name: string, ...ends: string[]]> = {
    x: ['x', 'west', 'east'],
    y: ['y', 'south', 'north'],
    latitude: ['Latitude', 'south', 'north'],
    longitude: ['Longitude', 'west', 'east'],
  };

  interface Props extends PlaceSpec {
    /** False where something else chooses between metres and degrees. */
    switchable?: boolean;
    trailing?: Snippet;
  }
  let { label, path, form, switchable = true, trailing }: Props = $props();
  const session = getSession();
  const place = $derived(valueAt(session.data, path));
  const inDegrees = $derived(isInDegrees(place));
  const columns = $derived(pointColumns(inDegrees));
  const vertical = $derived(valueAt(place, ['z']) === undefined ? 'depth' : 'z');

  /** The point stays where it is. */
  function measureBy(key: string): void {
    const [[x, y] = [0, 0]] = pointsOf(place, session.frame);
    const ground = session.good ? groundHeight(session.good.model, x, y) : 0;
    session.edit(choose(path, key, snap(ground - (numberAt(place, [vertical]) ?? 0), 1e-6), ['depth', 'z']));
  }
</script>

{#snippet units()}
  {#if switchable && (inDegrees || session.frame.projection)}
    <IconButton
      icon="globe"
      label="{label} in degrees"
      pressed={inDegrees}
      onclick={() => session.edit(switchUnits(path, place, form === 'area', session.frame))}
    />
  {/if}
{/snippet}

{#if form === 'area'}
  {#each columns as column, index (column.caption)}
    {const range = $derived([...path, ...column.path])}
    {const [name, ...ends] = $derived(AXES[column.path[0]])}
    <Row label={name} paths={[range]}>
      {#each ends as caption, end (end)}
        <NumberInput {...column} path={[...range, end]} {caption} label="{label} {name.toLowerCase()} {caption}" />
      {/each}
      {#if index === 0}{@render units()}{/if}
    </Row>
  {/each}
{:else}
  <Row {label} paths={form === 'position' ? [path] : columns.map((column) => [...path, ...column.path])}>
    {#each columns as column (column.caption)}
      <NumberInput {...column} path={[...path, ...column.path]} label="{label} {column.path[0]}" />
    {/each}
    {#if form === 'position'}
      <select
        aria-label="{label}: vertical measure"
        title="Depth below the ground or the sea floor, or height z"
        value={vertical}
        onchange={(event) => measureBy(event.currentTarget.value)}
      >
        <option>depth</option>
        <option>z</option>
      </select>
      <span>
        <NumberInput
          path={[...path, vertical]}
          label="{label} {vertical}"
          unit="m"
          blank={vertical === 'depth' ? '0' : undefined}
        />
      </span>
    {/if}
    {@render units()}
    {@render trailing?.()}
  </Row>
{/if}

<style>
  select {
    padding: 0 2px;
  }
  span {
    flex: 0 1 104px;
    min-width: 0;
  }
</style>

<script lang="ts">
  import { groundHeight } from '../../../../core/model/ground.ts';
  import type { FieldPath } from '../../../../core/model/input-error.ts';
  import { choose } from '../document/changes.ts';
  import { numberAt, valueAt } from '../document/raw.ts';
  import { snap } from '../numbers.ts';
  import { getSession } from '../session.svelte.ts';
  import NumberInput from './NumberInput.svelte';
  import Row from './Row.svelte';

  let { label, path }: { label: string; path: FieldPath } = $props();
  const session = getSession();
  const vertical = $derived(valueAt(session.data, [...path, 'z']) === undefined ? 'depth' : 'z');

  /** The point stays where it is. */
  function measureBy(key: string): void {
    const [x, y, old] = ['x', 'y', vertical].map((name) => numberAt(session.data, [...path, name]) ?? 0);
    const ground = session.good ? groundHeight(session.good.model, x, y) : 0;
    session.edit(choose(path, key, snap(ground - old, 1e-6), ['depth', 'z']));
  }
</script>

<Row {label} paths={[path]}>
  <NumberInput path={[...path, 'x']} label="{label} x" caption="x" unit="m" />
  <NumberInput path={[...path, 'y']} label="{label} y" caption="y" unit="m" />
  <select
    aria-label="{label}: vertical measure"
    title="Depth below the ground, or height z"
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
</Row>

<style>
  select {
    padding: 0 2px;
  }
  span {
    flex: 0 1 110px;
    min-width: 0;
  }
</style>

<script lang="ts">
  import type { FieldPath } from '../../../../core/model/input-error.ts';
  import { set } from '../document/changes.ts';
  import { listAt, textAt, valueAt } from '../document/raw.ts';
  import Choice from '../fields/Choice.svelte';
  import Hint from '../fields/Hint.svelte';
  import PlaceRow from '../fields/PlaceRow.svelte';
  import Row from '../fields/Row.svelte';
  import Rows from '../fields/Rows.svelte';
  import { optionsOf, single, tuple } from '../fields/specs.ts';
  import { newShots } from '../kinds/sweep-entries.ts';
  import { getSession } from '../session.svelte.ts';

  const LAYOUTS = optionsOf({ line: 'Along a line', grid: 'On a grid', each: 'Each source alone' });
  const MOST_NAMES = 24;

  let { path }: { path: FieldPath } = $props();
  const session = getSession();
  const [shots, movingPath] = $derived([
    [...path, 'shots'],
    [...path, 'moving'],
  ]);
  const layout = $derived(['line', 'grid'].find((key) => valueAt(session.data, [...shots, key])) ?? 'each');
  const own = $derived([...shots, layout]);
  const hasDepth = $derived(
    ['depth', 'z'].some((key) => ['from', 'to'].some((end) => valueAt(session.data, [...own, end, key]) !== undefined)),
  );
  const moving = $derived(listAt(session.data, movingPath).map(String));
  const names = $derived.by(() => {
    const all = listAt(session.data, ['receivers']).map((receiver) => textAt(receiver, ['name']));
    return [...new Set([...all.filter(Boolean).slice(0, MOST_NAMES), ...moving])];
  });

  function toggle(name: string): void {
    const list = names.filter((other) => moving.includes(other) !== (other === name));
    session.edit(set(movingPath, list.length > 0 ? list : undefined));
  }
</script>

<Row label="Layout">
  <Choice
    label="Layout of the shots"
    options={LAYOUTS}
    value={layout}
    onchoose={(key) => session.edit(set(shots, newShots(key, session.frame, session.data)))}
  />
</Row>
{#if layout === 'line'}
  <PlaceRow label="First shot" path={[...own, 'from']} form={hasDepth ? 'position' : 'point'} />
  <PlaceRow label="Last shot" path={[...own, 'to']} form={hasDepth ? 'position' : 'point'} />
  <Rows base={own} rows={[single('Shots', 'count', '', { step: 1 })]} />
{:else if layout === 'grid'}
  <PlaceRow label="Shots" path={own} form="area" />
  <Rows base={own} rows={[tuple('Shots', 'count', ['along x', 'along y'], '')]} />
{/if}
{#if names.length > 0}
  <Row label="Moving" paths={[movingPath]}>
    <div>
      {#each names as name (name)}
        <label><input type="checkbox" checked={moving.includes(name)} onchange={() => toggle(name)} /> {name}</label>
      {/each}
    </div>
  </Row>
{/if}
<Row label="">
  <Hint>
    {layout === 'each' ? '' : 'The first source goes to each place, and any others go with it.'}
    {names.length > 0 ? 'Receivers that are ticked move with the shot.' : ''}
  </Hint>
</Row>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: 2px 14px;
    overflow-wrap: anywhere;
  }
  label {
    display: flex;
    align-items: center;
    gap: 5px;
    min-height: var(--control-height);
  }
</style>

<script lang="ts">
  import { choose, drop, set } from '../document/changes.ts';
  import { listAt, textAt, valueAt } from '../document/raw.ts';
  import Group from '../fields/Group.svelte';
  import Hint from '../fields/Hint.svelte';
  import ItemList from '../fields/ItemList.svelte';
  import Row from '../fields/Row.svelte';
  import Rows from '../fields/Rows.svelte';
  import Select from '../fields/Select.svelte';
  import { tuple } from '../fields/specs.ts';
  import TextInput from '../fields/TextInput.svelte';
  import { BODIES } from '../kinds/body-kinds.ts';
  import { describeItem, kindOf } from '../kinds/item-kind.ts';
  import { rounded, roundStep, snap } from '../numbers.ts';
  import { inUnitsOf, middleOf, pointsOf } from '../places.ts';
  import { getSession } from '../session.svelte.ts';
  import ItemActions from './ItemActions.svelte';
  import ItemPlaces from './ItemPlaces.svelte';
  import MaterialFields from './MaterialFields.svelte';
  import SurfaceFields from './SurfaceFields.svelte';
  import VolumeFields from './VolumeFields.svelte';

  const HEIGHTS = tuple('z', 'z', ['base', 'top'], 'm');

  const session = getSession();
  const bodies = $derived(listAt(session.data, ['bodies']));
  const index = $derived(session.selected('bodies'));
  const path = $derived(['bodies', index]);
  const kind = $derived(kindOf(BODIES, bodies[index]));
  const isGridded = $derived(valueAt(bodies[index], ['volume']) !== undefined);
  const rows = $derived(
    kind.rows.map((row) => (row.label === 'Depth' && valueAt(bodies[index], [kind.key, 'z']) ? HEIGHTS : row)),
  );

  function become(key: string): void {
    const { frame } = session;
    const radius = rounded((frame.x[1] - frame.x[0]) / 6, 1);
    const [was = middleOf(frame)] = kind
      .places(bodies[index])
      .flatMap((place) => pointsOf(valueAt(bodies[index], place.path), frame));
    const [x, y] = was.map((value) => snap(value, roundStep(radius / 100)));
    const shape = kindOf(BODIES, { [key]: true }).around([x, y], radius, rounded(frame.domain.depth / 10, 1));
    if (!shape) session.edit(set([...path, kind.key], undefined));
    else session.edit(choose(path, key, inUnitsOf(frame, shape), kind.key === 'volume' ? [] : [kind.key]));
  }
</script>

<Group title="Bodies">
  {#snippet actions()}<ItemActions list={BODIES} noun="Body" />{/snippet}
  {#if bodies.length}
    <ItemList
      list="bodies"
      label="Bodies"
      indices={[...bodies.keys()]}
      rows={4}
      describe={(at) => [textAt(bodies[at], ['name']) || `Body ${at + 1}`, ...describeItem(BODIES, bodies[at])]}
      onremove={() => session.edit(drop(['bodies'], index))}
    />
  {:else}
    <Hint>A body is another solid within the layers, such as a basin, a lens or a dyke. Later ones win.</Hint>
  {/if}
</Group>
{#if index >= 0}
  <Group title="Body {index + 1}" {path}>
    <Row label="Name" paths={[[...path, 'name']]}>
      <TextInput path={[...path, 'name']} label="Body name" blank="" />
      <Select
        label="Shape"
        options={BODIES.kinds.filter(({ key }) => key !== 'volume' || isGridded)}
        value={kind.key}
        onchoose={become}
      />
    </Row>
    <ItemPlaces {kind} {path} />
    {#if kind.key === 'basin'}
      {const bottom = $derived([...path, 'basin', 'bottom'])}
      <SurfaceFields
        label="Floor"
        path={bottom}
        z={-rounded(session.frame.domain.depth / 10, 1)}
        replace={(surface) => set(bottom, surface)}
      />
    {/if}
    <Rows base={[...path, kind.key]} {rows} />
    {#if kind.hint}<Row label=""><Hint>{kind.hint}</Hint></Row>{/if}
    <MaterialFields {path} />
  </Group>
{/if}
<VolumeFields />

<script lang="ts">
  import { choose, remove } from '../document/changes.ts';
  import { listAt, textAt } from '../document/raw.ts';
  import Choice from '../fields/Choice.svelte';
  import Group from '../fields/Group.svelte';
  import Hint from '../fields/Hint.svelte';
  import ItemList from '../fields/ItemList.svelte';
  import Notices from '../fields/Notices.svelte';
  import NumberRows from '../fields/NumberRows.svelte';
  import PositionRow from '../fields/PositionRow.svelte';
  import Row from '../fields/Row.svelte';
  import TextInput from '../fields/TextInput.svelte';
  import { describeItem, kindOf } from '../kinds/item-kind.ts';
  import { SOURCES, strengthOf } from '../kinds/source-kinds.ts';
  import { getSession } from '../session.svelte.ts';
  import ItemActions from './ItemActions.svelte';
  import MomentRow from './MomentRow.svelte';
  import PulseFields from './PulseFields.svelte';
  import SourceSummary from './SourceSummary.svelte';

  const session = getSession();
  const sources = $derived(listAt(session.data, ['sources']));
  const index = $derived(session.selected('sources'));
  const path = $derived(['sources', index]);
  const source = $derived(sources[index]);
  const kind = $derived(kindOf(SOURCES, source));
  const strength = $derived(strengthOf(source));

  function become(key: string): void {
    const value = SOURCES.kinds.find((other) => other.key === key)?.convert(strength);
    session.edit(
      choose(
        path,
        key,
        value,
        SOURCES.kinds.map((other) => other.key),
      ),
    );
  }
</script>

<Group title="Sources">
  {#snippet actions()}<ItemActions list={SOURCES} noun="Source" />{/snippet}
  {#if sources.length}
    <ItemList
      list="sources"
      label="Sources"
      indices={[...sources.keys()]}
      rows={4}
      describe={(at) => [textAt(sources[at], ['name']) || `Source ${at + 1}`, ...describeItem(SOURCES, sources[at])]}
      onremove={() => session.edit(remove(['sources'], [index]))}
    />
  {:else}
    <Notices paths={[['sources']]} />
  {/if}
</Group>
{#if index >= 0}
  <Group title="Source {index + 1}" {path}>
    <Row label="Name" paths={[[...path, 'name']]}>
      <TextInput path={[...path, 'name']} label="Source name" blank="" />
      <Choice label="Source given as" options={SOURCES.kinds} value={kind.key} onchoose={become} />
    </Row>
    {#each kind.positions as position (position.label)}
      <PositionRow label={position.label} path={[...path, ...position.path]} />
    {/each}
    <div class="beside">
      <div class="rows">
        <NumberRows base={[...path, kind.key]} rows={kind.rows} />
        {#if kind.key === 'mechanism'}<MomentRow path={[...path, 'mechanism']} />{/if}
        {#if kind.hint}<Row label=""><Hint>{kind.hint}</Hint></Row>{/if}
      </div>
      {#key index}<SourceSummary {strength} />{/key}
    </div>
  </Group>
  {#key index}<PulseFields {index} />{/key}
{/if}

<style>
  .beside {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 166px;
    align-items: start;
    gap: 4px;
  }
  .rows {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 5px;
  }
</style>

<script lang="ts">
  import { namesFile } from '../../../../core/formats/raw-model.ts';
  import { listedSubfaults } from '../../../../core/model/sources.ts';
  import { choose, remove, set, type Change } from '../document/changes.ts';
  import { listAt, textAt, valueAt } from '../document/raw.ts';
  import { faultSize } from '../fault-size.ts';
  import FileRow from '../fields/FileRow.svelte';
  import Group from '../fields/Group.svelte';
  import Hint from '../fields/Hint.svelte';
  import ItemList from '../fields/ItemList.svelte';
  import Notices from '../fields/Notices.svelte';
  import Row from '../fields/Row.svelte';
  import Rows from '../fields/Rows.svelte';
  import Select from '../fields/Select.svelte';
  import TextInput from '../fields/TextInput.svelte';
  import { describeItem, kindOf } from '../kinds/item-kind.ts';
  import { newItem, TOOLS } from '../kinds/lists.ts';
  import { converted, SOURCES, strengthOf } from '../kinds/source-kinds.ts';
  import { counted, rounded } from '../numbers.ts';
  import { getSession } from '../session.svelte.ts';
  import ItemActions from './ItemActions.svelte';
  import ItemPlaces from './ItemPlaces.svelte';
  import ListFile from './ListFile.svelte';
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

  const hasBall = $derived(['mechanism', 'tensor', 'force', 'fault'].includes(kind.key));
  const checked = $derived(session.analysis.model?.sources[session.indexInModel('sources', index)]);
  const size = $derived(checked && session.analysis.model && faultSize(session.analysis.model, checked));

  function become(key: string): void {
    const next = kindOf(SOURCES, { [key]: true });
    const { frame, data } = session;
    const at = valueAt(source, ['at']) ?? valueAt(newItem(TOOLS[0], data, frame), ['at']);
    const changes = (value: unknown): Change[] => [
      choose(
        path,
        key,
        value,
        SOURCES.kinds.map((other) => other.key),
      ),
      ...(next.places(source).length === kind.places(source).length
        ? []
        : [set([...path, 'at'], next.places(source).length ? at : undefined)]),
    ];
    if (!next.convert) void session.attachFile((file) => changes({ file }));
    else {
      const length = rounded(Math.min(frame.domain.depth, frame.x[1] - frame.x[0]) / 3, 1);
      session.edit(changes(converted(source, next, length, size?.moment)));
    }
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
{#if namesFile(source)}
  <ListFile list="sources" {index} />
{:else if index >= 0}
  <Group title="Source {index + 1}" {path}>
    <Row label="Name" paths={[[...path, 'name']]}>
      <TextInput path={[...path, 'name']} label="Source name" blank="" />
      <Select label="Source given as" options={SOURCES.kinds} value={kind.key} onchoose={become} />
    </Row>
    <ItemPlaces {kind} {path} />
    {#if valueAt(source, ['subfaults', 'file']) !== undefined}<FileRow path={[...path, 'subfaults', 'file']} />{/if}
    {#if checked?.subfaults}<Row label=""><Hint>{counted(listedSubfaults(checked).length, 'subfault')}</Hint></Row>{/if}
    <div class={{ beside: hasBall }}>
      <div class="rows">
        <Rows base={[...path, kind.key]} rows={kind.rows} />
        {#if kind.key === 'mechanism' || kind.key === 'fault'}<MomentRow
            path={[...path, kind.key]}
            slips={kind.key === 'fault'}
            {size}
          />{/if}
        {#if kind.hint}<Row label=""><Hint>{kind.hint}</Hint></Row>{/if}
      </div>
      {#key index}{#if hasBall}<SourceSummary {strength} sized={kind.key !== 'fault'} />{/if}{/key}
    </div>
  </Group>
  {#key index}<PulseFields {index} quantity={kind.quantity} />{/key}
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

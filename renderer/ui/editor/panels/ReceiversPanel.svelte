<script lang="ts">
  import { namesFile } from '../../../../core/formats/raw-model.ts';
  import { remove } from '../document/changes.ts';
  import { listAt } from '../document/raw.ts';
  import Group from '../fields/Group.svelte';
  import Hint from '../fields/Hint.svelte';
  import ItemList from '../fields/ItemList.svelte';
  import Rows from '../fields/Rows.svelte';
  import RecordRow from '../fields/RecordRow.svelte';
  import Row from '../fields/Row.svelte';
  import TextInput from '../fields/TextInput.svelte';
  import { describeItem, kindOf } from '../kinds/item-kind.ts';
  import { codeOf } from '../kinds/pasted-receivers.ts';
  import { RECEIVERS } from '../kinds/receiver-kinds.ts';
  import { counted } from '../numbers.ts';
  import { getSession } from '../session.svelte.ts';
  import ItemActions from './ItemActions.svelte';
  import ItemPlaces from './ItemPlaces.svelte';
  import ListFile from './ListFile.svelte';
  import PasteDialog from './PasteDialog.svelte';
  import RecordingList from './RecordingList.svelte';

  const session = getSession();
  let filter = $state('');
  let pasted = $state<string>();
  let anchor = $state<HTMLElement>();
  let windowHeight = $state(0);

  const receivers = $derived(listAt(session.data, ['receivers']));
  const index = $derived(session.selected('receivers'));
  const path = $derived(['receivers', index]);
  const kind = $derived(kindOf(RECEIVERS, receivers[index]));
  const shown = $derived.by(() => {
    const wanted = filter.trim().toLowerCase();
    return [...receivers.keys()].filter((at) => !wanted || codeOf(receivers[at]).toLowerCase().includes(wanted));
  });

  /** Pasting a table anywhere but in a field opens the preview. */
  function onpaste(event: ClipboardEvent): void {
    const target = event.target instanceof Element ? event.target : document.body;
    const inField = target.matches('textarea, input:not([type=radio])');
    if (!inField && pasted === undefined && anchor?.checkVisibility() && session.editable) {
      event.preventDefault();
      pasted = event.clipboardData?.getData('text/plain');
    }
  }
</script>

<svelte:window bind:innerHeight={windowHeight} {onpaste} />

<Group title="Receivers" path={receivers.length ? undefined : ['receivers']}>
  {#snippet actions()}<ItemActions list={RECEIVERS} noun="Receiver" />{/snippet}
  <div bind:this={anchor}>
    <input type="search" aria-label="Find receivers" placeholder="Find by code" bind:value={filter} />
    <span class="muted">{session.analysis.plan ? counted(session.analysis.plan.stations, 'station') : ''}</span>
    <button onclick={() => (pasted = '')}>Paste a table…</button>
    <button disabled={!shown.length} onclick={() => session.edit(remove(['receivers'], shown))}>
      Remove {shown.length === receivers.length ? 'all' : `these ${shown.length}`}
    </button>
  </div>
  {#if shown.length}
    <ItemList
      list="receivers"
      label="Receivers"
      indices={shown}
      rows={Math.max(4, Math.floor((windowHeight - 600) / 22))}
      describe={(at) => [
        namesFile(receivers[at]) ? 'Stations' : codeOf(receivers[at]),
        ...describeItem(RECEIVERS, receivers[at]),
      ]}
      onremove={() => session.edit(remove(['receivers'], [index]))}
    />
  {:else if receivers.length}
    <Hint>No receiver’s code holds “{filter}”.</Hint>
  {:else}
    <Hint>There are no receivers yet. Add one above, place them on the map, or paste a table from a spreadsheet.</Hint>
  {/if}
</Group>
{#if namesFile(receivers[index])}
  <ListFile list="receivers" {index} />
{:else if index >= 0}
  <Group title={kind.label} {path}>
    <Row label="Network" paths={[[...path, 'network']]}>
      <span class="code"><TextInput path={[...path, 'network']} label="Network" blank="XX" /></span>
    </Row>
    <Row label="Name" paths={[[...path, 'name']]}>
      <span class="code"><TextInput path={[...path, 'name']} label="Receiver name" /></span>
    </Row>
    <ItemPlaces {kind} {path} />
    <Rows base={[...path, kind.key]} rows={kind.rows} />
    <RecordRow
      path={[...path, 'record']}
      usual={kind.key === 'fibre' ? [] : (session.good?.model.record ?? ['velocity'])}
    />
    {#if kind.hint}<Row label=""><Hint>{kind.hint}</Hint></Row>{/if}
  </Group>
{/if}
<RecordingList />
{#if pasted !== undefined}<PasteDialog bind:text={pasted} onclose={() => (pasted = undefined)} />{/if}

<style>
  div {
    display: flex;
    align-items: center;
    gap: 6px;
  }
  div span {
    flex: 1;
    padding-left: 4px;
  }
  [type='search'],
  .code {
    width: 150px;
  }
</style>

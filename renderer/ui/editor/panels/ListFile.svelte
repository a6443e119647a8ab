<script lang="ts">
  import { unpacked } from '../../../../core/formats/import/model-edits.ts';
  import type { ListKey } from '../../../../core/model/schema/list-files.ts';
  import { changesBetween } from '../document/data-changes.ts';
  import FileRow from '../fields/FileRow.svelte';
  import Group from '../fields/Group.svelte';
  import Hint from '../fields/Hint.svelte';
  import RecordRow from '../fields/RecordRow.svelte';
  import Row from '../fields/Row.svelte';
  import Rows from '../fields/Rows.svelte';
  import { FILE_AXES, single, type RowSpec } from '../fields/specs.ts';
  import TextInput from '../fields/TextInput.svelte';
  import { counted } from '../numbers.ts';
  import { getSession } from '../session.svelte.ts';

  const ROWS: Readonly<Record<ListKey, readonly RowSpec[]>> = {
    layers: [single('Datum', 'datum', 'm', { blank: 'the ground', hint: 'The z from which its depths count' })],
    sources: [single('Half duration', 'halfDuration', 's', { blank: 'the file’s' }), ...FILE_AXES],
    receivers: FILE_AXES,
  };

  /** An item of a list that names a file, and stands for all that the file gives. */
  let { list, index }: { list: ListKey; index: number } = $props();
  const session = getSession();
  const path = $derived([list, index]);
  const count = $derived(
    session.analysis.model?.data?.origins[list]?.filter((origin) => origin.index === index).length,
  );

  function unpack(): void {
    session.edit(changesBetween(session.data, unpacked(session.data, session.document.files, list)));
  }
</script>

<Group title="From a file" {path}>
  {#snippet actions()}
    {#if count !== undefined}<Hint>{counted(count, list.slice(0, -1))}</Hint>{/if}
    <button
      disabled={count === undefined}
      title="Write what the files of this list give into the model, to be edited"
      onclick={unpack}
    >
      Unpack
    </button>
  {/snippet}
  <FileRow path={[...path, 'file']} />
  {#if list === 'sources'}
    <Row label="Event" paths={[[...path, 'event']]} hint="Its name, its number, or all">
      <TextInput path={[...path, 'event']} label="Event" blank="" />
    </Row>
  {/if}
  <Rows base={path} rows={ROWS[list]} />
  {#if list === 'receivers'}<RecordRow
      path={[...path, 'record']}
      usual={session.good?.model.record ?? ['velocity']}
    />{/if}
</Group>

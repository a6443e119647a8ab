<script lang="ts">
  import { groupLabel } from '../../../../core/model/imported-mesh.ts';
  import { append } from '../document/changes.ts';
  import { dropImportedMesh } from '../document/mesh-changes.ts';
  import { listAt, textAt } from '../document/raw.ts';
  import AddButton from '../fields/AddButton.svelte';
  import FileRow from '../fields/FileRow.svelte';
  import Group from '../fields/Group.svelte';
  import Hint from '../fields/Hint.svelte';
  import RemoveButton from '../fields/RemoveButton.svelte';
  import Row from '../fields/Row.svelte';
  import Rows from '../fields/Rows.svelte';
  import { DEGREE_ROW, single } from '../fields/specs.ts';
  import { materialOf } from '../kinds/material.ts';
  import { counted } from '../numbers.ts';
  import { getSession } from '../session.svelte.ts';
  import MaterialFields from './MaterialFields.svelte';

  const SCALE = single('Its unit', 'scale', 'm', { blank: '1', hint: '1000 if the file is in kilometres' });
  const PATH = ['mesh', 'groups'];

  const session = getSession();
  const mesh = $derived(session.good?.model.mesh?.data);
  const given = $derived(listAt(session.data, PATH).map((group) => textAt(group, ['group'])));
  const others = $derived(mesh?.volumes.map(groupLabel).filter((label) => !given.includes(String(label))) ?? []);

  function add(group: string | number): void {
    session.edit(append(PATH, [{ group, ...materialOf(listAt(session.data, ['layers']).at(-1)) }]));
  }
</script>

<Group title="Imported mesh" path={['mesh']}>
  {#snippet actions()}
    <button class="quiet" onclick={() => session.edit(dropImportedMesh(session.data, session.frame.domain))}>
      Use an automatic mesh
    </button>
  {/snippet}
  <FileRow path={['mesh', 'file']} />
  {#if mesh}<Row label="">
      <Hint>{counted(mesh.numbers.length, 'element')} of {mesh.curves ? 27 : 8} nodes.</Hint>
    </Row>{/if}
  <Rows base={['mesh']} rows={[SCALE, DEGREE_ROW]} />
  {#if others.length}
    <Row label="Groups" hint="Until a group has a material, it takes the layers’">
      {#each others.slice(0, 3) as group (group)}<AddButton label={String(group)} onclick={() => add(group)} />{/each}
    </Row>
  {/if}
</Group>
{#each given as group, index (index)}
  <Group title="Group {group}" path={[...PATH, index]}>
    {#snippet actions()}<RemoveButton path={PATH} {index} noun="group" />{/snippet}
    <MaterialFields path={[...PATH, index]} />
  </Group>
{/each}

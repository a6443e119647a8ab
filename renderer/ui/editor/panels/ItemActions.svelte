<script lang="ts">
  import { append, drop, insert, remove } from '../document/changes.ts';
  import { isRecord, listAt } from '../document/raw.ts';
  import AddButton from '../fields/AddButton.svelte';
  import IconButton from '../fields/IconButton.svelte';
  import { BODIES } from '../kinds/body-kinds.ts';
  import { freeName, kindOf, namesIn, type ItemList } from '../kinds/item-kind.ts';
  import { newItem, TOOLS, type Tool } from '../kinds/lists.ts';
  import { getSession } from '../session.svelte.ts';

  let { list, noun }: { list: ItemList; noun: string } = $props();
  const session = getSession();
  const items = $derived(listAt(session.data, [list.key]));
  const index = $derived(session.selected(list.key));
  const tools = $derived(TOOLS.filter((tool) => tool.list === list));

  function add(tool: Tool): void {
    const at = items.length;
    session.edit(append([list.key], [newItem(tool, session.data, session.frame)]));
    session.select(list.key, at);
  }

  function duplicate(): void {
    const item = items[index];
    if (!isRecord(item)) return;
    const name = freeName(namesIn(session.data, list.key), kindOf(list, item).placing ?? tools[0].kind.placing);
    session.edit(insert([list.key], index + 1, [Object.assign({ name }, item, { name })]));
    session.select(list.key, index + 1);
  }
</script>

{#each tools as tool (tool)}
  <AddButton label={tools.length > 1 ? tool.kind.label : noun} onclick={() => add(tool)} />
{/each}
<IconButton icon="duplicate" label="Duplicate {noun.toLowerCase()}" disabled={index < 0} onclick={duplicate} />
<IconButton
  icon="remove"
  label="Remove {noun.toLowerCase()}"
  disabled={index < 0}
  onclick={() => session.edit(list === BODIES ? drop([list.key], index) : remove([list.key], [index]))}
/>

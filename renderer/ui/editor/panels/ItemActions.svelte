<script lang="ts">
  import { append, insert, remove } from '../document/changes.ts';
  import { isRecord, listAt } from '../document/raw.ts';
  import Icon from '../fields/Icon.svelte';
  import IconButton from '../fields/IconButton.svelte';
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
    session.edit(append([list.key], [newItem(tool, session.data, session.domain)]));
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
  {const label = $derived(tools.length > 1 ? tool.kind.label : noun)}
  <button class="quiet" aria-label="Add {label.toLowerCase()}" onclick={() => add(tool)}>
    <Icon name="add" />{label}
  </button>
{/each}
<IconButton icon="duplicate" label="Duplicate {noun.toLowerCase()}" disabled={index < 0} onclick={duplicate} />
<IconButton
  icon="remove"
  label="Remove {noun.toLowerCase()}"
  disabled={index < 0}
  onclick={() => session.edit(remove([list.key], [index]))}
/>

<style>
  button {
    gap: 3px;
    padding: 0 6px 0 3px;
  }
</style>

<script lang="ts" generics="Item extends { readonly id: number }">
  import type { Snippet } from 'svelte';
  import type { Attachment } from 'svelte/attachments';
  import { moveAmong } from './roving.ts';

  interface Props {
    label: string;
    items: readonly Item[];
    selectedId: number | undefined;
    onselect: (id: number) => unknown;
    /** A double click. */
    onopen?: () => unknown;
    /** The Delete key. */
    ondelete?: (id: number) => unknown;
    row: Snippet<[Item]>;
  }
  let { label, items, selectedId, onselect, onopen, ondelete, row }: Props = $props();
  const entryId = $derived((items.find(({ id }) => id === selectedId) ?? items.at(0))?.id);

  const reveal: Attachment = (option) => option.scrollIntoView({ block: 'nearest' });
</script>

<div role="listbox" aria-label={label} {@attach moveAmong('option')}>
  {#each items as item (item.id)}
    {const selected = $derived(item.id === selectedId)}
    <button
      role="option"
      aria-selected={selected}
      tabindex={item.id === entryId ? 0 : -1}
      onclick={() => onselect(item.id)}
      ondblclick={onopen}
      onkeydown={({ key }) => key === 'Delete' && selected && ondelete?.(item.id)}
      {@attach selected && reveal}
    >
      {@render row(item)}
    </button>
  {/each}
</div>

<style>
  [role='listbox'] {
    min-height: 0;
    padding: 0 6px 6px;
    overflow: hidden auto;
  }
  button {
    display: flex;
    justify-content: start;
    width: 100%;
    padding: 3px 6px;
    border: 0;
    background: none;
    text-align: left;
  }
  button:hover {
    background: var(--background);
  }
  button[aria-selected='true'] {
    background: var(--selection);
  }
</style>

<script lang="ts">
  import { untrack } from 'svelte';
  import { getSession } from '../session.svelte.ts';
  import Icon from './Icon.svelte';

  const ROW_HEIGHT = 22;

  interface Props {
    /** The top-level key of the list. */
    list: string;
    label: string;
    /** The items to show, by index. Only those in sight are drawn, so there may be thousands. */
    indices: readonly number[];
    describe: (index: number) => readonly [name: string, kind: string, place: string];
    rows: number;
    onremove?: () => void;
  }
  let { list, label, indices, describe, rows, onremove }: Props = $props();
  const session = getSession();
  const id = $props.id();
  let box = $state<HTMLElement>();
  let scrollTop = $state(0);

  const selected = $derived(session.selected(list));
  const place = $derived(indices.indexOf(selected));
  const first = $derived(Math.max(0, Math.min(Math.floor(scrollTop / ROW_HEIGHT), indices.length - rows)));

  $effect(() => {
    if (!box || place < 0) return;
    const top = place * ROW_HEIGHT;
    box.scrollTop = Math.min(top, Math.max(box.scrollTop, top - (untrack(() => rows) - 1) * ROW_HEIGHT));
  });

  function onkeydown(event: KeyboardEvent): void {
    const moves: Record<string, number> = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -rows,
      PageDown: rows,
      Home: -Infinity,
      End: Infinity,
    };
    if (event.key === 'Delete' && place >= 0) onremove?.();
    if (!(event.key in moves) || !indices.length) return;
    event.preventDefault();
    session.select(list, indices[Math.max(0, Math.min(indices.length - 1, place + moves[event.key]))]);
  }
</script>

<div
  class="list"
  role="listbox"
  tabindex="0"
  aria-label={label}
  aria-activedescendant="{id}-{selected}"
  data-field={list}
  style:max-height="{rows * ROW_HEIGHT + 2}px"
  bind:this={box}
  onscroll={(event) => (scrollTop = event.currentTarget.scrollTop)}
  {onkeydown}
>
  <div style:height="{indices.length * ROW_HEIGHT}px" style:padding-top="{first * ROW_HEIGHT}px">
    {#each indices.slice(first, first + rows + 1) as index, offset (index)}
      {const [name, kind, where] = $derived(describe(index))}
      {const severity = $derived(session.severityWithin([list, index]))}
      <!-- svelte-ignore a11y_interactive_supports_focus (the list holds the focus) -->
      <div
        id="{id}-{index}"
        role="option"
        aria-selected={index === selected}
        aria-posinset={first + offset + 1}
        aria-setsize={indices.length}
        style:height="{ROW_HEIGHT}px"
        onpointerdown={() => session.select(list, index)}
      >
        <span>{name}</span>
        <span class="muted">{kind}</span>
        <span class="muted">{where}</span>
        {#if severity}<Icon name={severity} />{/if}
      </div>
    {/each}
  </div>
</div>

<style>
  .list {
    border: 1px solid var(--border);
    border-radius: var(--radius);
    overflow: hidden auto;
    overflow-anchor: none;
  }
  [role='option'] {
    display: grid;
    grid-template-columns: 20% 28% 1fr 15px;
    align-items: center;
    gap: var(--gap);
    padding: 0 var(--gap);
    cursor: default;
    user-select: none;
  }
  [role='option']:hover {
    background: var(--panel-raised);
  }
  [role='option'][aria-selected='true'] {
    background: var(--selection);
  }
  span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>

<script lang="ts">
  import type { Severity } from '../findings.ts';
  import Icon from './Icon.svelte';

  interface Props {
    label: string;
    tabs: readonly { readonly label: string; readonly severity?: Severity }[];
    selected: number;
    onselect: (index: number) => void;
  }
  let { label, tabs, selected, onselect }: Props = $props();
  const buttons = $state<HTMLElement[]>([]);

  function onkeydown(event: KeyboardEvent): void {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const next = (selected + step + tabs.length) % tabs.length;
    onselect(next);
    buttons[next].focus();
  }
</script>

<div role="tablist" aria-label={label}>
  {#each tabs as tab, index (index)}
    <button
      role="tab"
      aria-selected={index === selected}
      tabindex={index === selected ? 0 : -1}
      bind:this={buttons[index]}
      onclick={() => onselect(index)}
      {onkeydown}
    >
      {tab.label}{#if tab.severity}<Icon name={tab.severity} />{/if}
    </button>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex: 1;
    align-self: stretch;
    min-width: 0;
    overflow: auto hidden;
    scrollbar-width: none;
  }
  button {
    gap: 2px;
    padding: 0 6px;
    border: 0;
    border-radius: 0;
    background: none;
    color: var(--text-muted);
  }
  button:hover,
  [aria-selected='true'] {
    color: var(--text);
  }
  [aria-selected='true'] {
    box-shadow: inset 0 -2px var(--accent);
  }
</style>

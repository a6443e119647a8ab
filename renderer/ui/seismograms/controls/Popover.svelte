<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    disabled?: boolean;
    children: Snippet<[close: () => void]>;
  }
  const { label, disabled = false, children }: Props = $props();

  const id = $props.id();
  let panel: HTMLElement;
</script>

<button popovertarget={id} aria-haspopup="dialog" {disabled}>{label}<span class="caret"></span></button>
<div {id} popover role="dialog" aria-label={label} bind:this={panel}>
  {@render children(() => panel.hidePopover())}
</div>

<style>
  [popover] {
    position-area: bottom span-left;
    position-try-fallbacks: flip-inline, flip-block;
    max-height: 100%;
    margin: 3px 0 0;
    padding: 4px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--panel);
    box-shadow: 0 6px 18px rgb(0 0 0 / 0.2);
    color: inherit;
  }
</style>

<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    /** An SVG path on a 16 by 16 grid, shown alone where the toolbar is narrow. */
    icon: string;
    children: Snippet<[close: () => void]>;
  }

  const { label, icon, children }: Props = $props();
  const id = $props.id();
  let panel: HTMLElement;
</script>

<button class="quiet" popovertarget={id} aria-label={label} title={label}>
  <svg viewBox="0 0 16 16" aria-hidden="true"><path d={icon} /></svg>
  <span>{label}</span>
</button>
<div bind:this={panel} {id} popover role="dialog" aria-label={label}>
  {@render children(() => panel.hidePopover())}
</div>

<style>
  button {
    padding: 0 6px;
  }

  button:has(+ :popover-open) {
    background: var(--selection);
  }

  svg {
    width: 15px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.3;
    stroke-linecap: round;
    stroke-linejoin: round;
  }

  @container scene (width < 760px) {
    span {
      display: none;
    }
  }

  div {
    inset: auto;
    max-height: 90vh;
    margin: 4px 0;
    padding: 10px 12px;
    position-area: bottom span-left;
    position-try-fallbacks: flip-block, flip-inline;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--panel);
    box-shadow: 0 6px 20px rgb(0 0 0 / 22%);
    color: inherit;
  }

  div:popover-open {
    display: grid;
    gap: 7px;
  }

  div :global(label) {
    display: flex;
    align-items: center;
    gap: var(--gap);
  }

  div :global(button.quiet) {
    justify-content: space-between;
    gap: 24px;
    margin: -2px -6px;
    padding: 0 6px;
  }

  div :global(hr) {
    width: 100%;
    margin: 2px 0;
    border: 0;
    border-top: 1px solid var(--border);
  }
</style>

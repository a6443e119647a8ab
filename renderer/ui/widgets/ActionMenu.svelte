<script lang="ts">
  import Icon from '../editor/fields/Icon.svelte';
  import type { IconName } from '../editor/fields/icons.ts';

  interface Props {
    /** The button shows either an icon, or some text and a caret. */
    icon?: IconName;
    text?: string;
    label: string;
    actions: Readonly<Record<string, () => unknown>>;
    disabled?: boolean;
  }
  let { icon, text, label, actions, disabled = false }: Props = $props();
  const id = $props.id();
  let menu: HTMLElement;

  function step({ key, target }: KeyboardEvent): void {
    const items = [...menu.querySelectorAll('button')];
    const from = items.findIndex((item) => item === target);
    if (key === 'ArrowDown' || key === 'ArrowUp')
      items.at((from + (key === 'ArrowUp' ? -1 : 1)) % items.length)?.focus();
    if (key === 'Tab') menu.hidePopover();
  }

  function choose(action: () => unknown): void {
    menu.hidePopover();
    action();
  }
</script>

<button
  class={{ 'quiet opener': icon }}
  title={label}
  aria-label={label}
  aria-haspopup="menu"
  popovertarget={id}
  {disabled}
>
  {#if icon}<Icon name={icon} />{:else}{text}<span class="caret"></span>{/if}
</button>
<div
  {id}
  bind:this={menu}
  popover="auto"
  role="menu"
  tabindex="-1"
  aria-label={label}
  onkeydown={step}
  ontoggle={({ newState }) => newState === 'open' && menu.querySelector('button')?.focus()}
>
  {#each Object.entries(actions) as [name, action] (name)}
    <button role="menuitem" tabindex="-1" onclick={() => choose(action)}>{name}</button>
  {/each}
</div>

<style>
  .opener {
    width: var(--control-height);
    padding: 0;
  }
  [role='menu'] {
    position-area: bottom span-right;
    position-try-fallbacks: flip-inline;
    inset: auto;
    min-width: 170px;
    margin: 2px 0;
    padding: 4px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--panel);
    color: var(--text);
    box-shadow: var(--shadow);
  }
  [role='menuitem'] {
    display: flex;
    justify-content: start;
    width: 100%;
    border: 0;
    outline: 0;
    background: none;
  }
  [role='menuitem']:is(:hover, :focus-visible) {
    background: var(--selection);
  }
</style>

<script lang="ts">
  import type { Snippet } from 'svelte';
  import IconButton from '../editor/fields/IconButton.svelte';
  import { app } from '../state/app.svelte.ts';

  let { title, width, children, footer }: { title: string; width: number; children: Snippet; footer?: Snippet } =
    $props();
  let dialog: HTMLDialogElement;

  $effect(() => {
    const opener = document.activeElement;
    dialog.showModal();
    return () => opener instanceof HTMLElement && opener.focus();
  });
</script>

<dialog bind:this={dialog} aria-label={title} style:width="{width}px" onclose={() => (app.dialog = undefined)}>
  <h2>{title}</h2>
  <div class="body">{@render children()}</div>
  {#if footer}<footer>{@render footer()}</footer>{/if}
  <div class="close"><IconButton icon="close" label="Close" onclick={() => dialog.close()} /></div>
</dialog>

<style>
  dialog[open] {
    display: flex;
    flex-direction: column;
    padding: 0;
    border: 1px solid var(--border);
    border-radius: 8px;
    background: var(--panel);
    color: inherit;
    box-shadow: var(--shadow);
  }
  dialog::backdrop {
    background: rgb(0 0 0 / 40%);
  }
  h2 {
    margin: 0;
    padding: 12px 48px 12px 16px;
    border-bottom: 1px solid var(--border);
    font-size: 14px;
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  .body {
    min-height: 0;
    padding: 16px;
    overflow: auto;
  }
  footer {
    display: flex;
    align-items: center;
    justify-content: end;
    gap: var(--gap);
    padding: 10px 16px;
    border-top: 1px solid var(--border);
  }
  .close {
    position: absolute;
    top: 9px;
    right: 10px;
  }
</style>

<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, hint, children }: { title: string; hint?: string; children?: Snippet } = $props();
</script>

<div class="empty">
  <h2>{title}</h2>
  {#if hint}<p class="muted">{hint}</p>{/if}
  <div class="actions">{@render children?.()}</div>
</div>

<style>
  .empty {
    display: grid;
    place-content: center;
    justify-items: center;
    gap: 6px;
    height: 100%;
    padding: 24px;
    text-align: center;
  }
  h2 {
    margin: 0;
    font-size: 15px;
    font-weight: 600;
  }
  p {
    max-width: 440px;
    margin: 0;
  }
  .actions {
    display: flex;
    gap: var(--gap);
    margin-top: 8px;
  }
</style>

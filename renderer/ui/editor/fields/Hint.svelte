<script lang="ts">
  import type { Snippet } from 'svelte';

  let { children }: { children: Snippet } = $props();
</script>

<p class="muted">{@render children()}</p>

<style>
  p {
    margin: 0;
    font-size: var(--text-small);
  }
</style>

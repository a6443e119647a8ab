<script lang="ts">
  import type { Snippet } from 'svelte';

  /** `stale` while the plots are those of the last valid model. */
  let { stale, children }: { stale: boolean; children: Snippet } = $props();
</script>

<div class={{ stale }}>{@render children()}</div>

<style>
  div {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 12px;
    height: clamp(130px, 21vh, 230px);
  }
  .stale {
    opacity: 0.5;
  }
</style>

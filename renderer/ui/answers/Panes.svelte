<script lang="ts">
  import type { Snippet } from 'svelte';

  /** `share` is the side's, of the width. */
  const { map, side, share }: { map: Snippet; side: Snippet; share: number } = $props();
</script>

<div class="panes">
  <section aria-label="Map">{@render map()}</section>
  <section aria-label="Stations" class="side" style:width="{100 * share}%">{@render side()}</section>
</div>

<style>
  .panes {
    display: flex;
    flex: 1;
    min-height: 0;
    background: var(--panel);
  }
  section {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }
  .side {
    flex: none;
    min-width: 300px;
    border-left: 1px solid var(--border);
  }
</style>

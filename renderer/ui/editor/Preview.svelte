<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import type { Model } from '../../../core/model/schema.ts';
  import { getSession } from './session.svelte.ts';

  /** A 3-D scene is slow to build, so it waits for the typing or dragging to pause. */
  const PAUSE_MS = 200;

  let { preview }: { preview: Snippet<[Model]> } = $props();
  const session = getSession();
  let model = $state.raw(untrack(() => session.good?.model));

  $effect(() => {
    const latest = session.good?.model;
    const timer = setTimeout(() => (model = latest), PAUSE_MS);
    return () => clearTimeout(timer);
  });
</script>

<div>
  {#if model}{@render preview(model)}{:else}<p class="muted">The 3-D view appears once the model has no errors.</p>{/if}
</div>

<style>
  div {
    position: relative;
    height: 100%;
    overflow: hidden;
  }
  p {
    margin-top: 20%;
    text-align: center;
  }
</style>

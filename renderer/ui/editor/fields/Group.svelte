<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { FieldPath } from '../../../../core/model/input-error.ts';
  import Notices from './Notices.svelte';

  interface Props {
    title: string;
    /** Takes the messages under this field that no row has taken. */
    path?: FieldPath;
    actions?: Snippet;
    children: Snippet;
  }
  let { title, path, actions, children }: Props = $props();
</script>

<section aria-label={title}>
  <header>
    <h3 class="section-title">{title}</h3>
    {@render actions?.()}
  </header>
  {@render children()}
  {#if path}<Notices paths={[path]} />{/if}
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    gap: 5px;
    padding: 6px 12px 10px;
    border-bottom: 1px solid var(--border);
  }
  section:last-child {
    border-bottom: 0;
  }
  header {
    display: flex;
    align-items: center;
    gap: 4px;
    min-height: 22px;
  }
  h3 {
    flex: 1;
  }
</style>

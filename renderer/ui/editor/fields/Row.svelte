<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { FieldPath } from '../../../../core/model/input-error.ts';
  import Notices from './Notices.svelte';

  interface Props {
    label: string;
    /** The fields whose messages go under this row. */
    paths?: readonly FieldPath[];
    hint?: string;
    children: Snippet;
  }
  let { label, paths = [], hint, children }: Props = $props();
</script>

<div class="row">
  <span class="label">{label}</span>
  <div>
    <div class="controls">
      {@render children()}
      {#if hint}<span class="hint">{hint}</span>{/if}
    </div>
    <Notices {paths} />
  </div>
</div>

<style>
  .row {
    display: grid;
    grid-template-columns: 88px minmax(0, 1fr);
    gap: var(--gap);
  }
  .label {
    color: var(--text-muted);
    line-height: var(--control-height);
    white-space: nowrap;
  }
  .controls {
    display: flex;
    align-items: center;
    gap: 6px;
    min-height: var(--control-height);
  }
  .hint {
    flex: 1;
    margin-left: 2px;
    color: var(--text-muted);
    font-size: var(--text-small);
    line-height: 1.15;
  }
</style>

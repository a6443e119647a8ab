<script lang="ts">
  import { untrack } from 'svelte';
  import type { FieldPath } from '../../../../core/model/input-error.ts';
  import { keyOf } from '../findings.ts';
  import { getSession } from '../session.svelte.ts';
  import Icon from './Icon.svelte';

  const MOST_SHOWN = 3;

  /** Shows the findings at or under these paths that have no nearer place. */
  let { paths }: { paths: readonly FieldPath[] } = $props();
  const session = getSession();
  const notices = $derived(paths.flatMap((path) => session.noticesAt(path)));
  const keys = $derived(paths.map(keyOf).join(' '));

  $effect(() => {
    const mine = keys.split(' ');
    untrack(() => mine.forEach((key) => session.noticeboards.add(key)));
    return () => mine.forEach((key) => session.noticeboards.delete(key));
  });
</script>

{#each notices.slice(0, MOST_SHOWN) as { severity, message, remedy }, index (index)}
  <p class={severity} role={severity === 'error' ? 'alert' : 'status'}>
    <Icon name={severity} /><span>{message} {remedy}</span>
  </p>
{/each}
{#if notices.length > MOST_SHOWN}<p class="muted">And {notices.length - MOST_SHOWN} more.</p>{/if}

<style>
  p {
    display: flex;
    gap: 5px;
    margin: 3px 0 1px;
    font-size: var(--text-small);
    overflow-wrap: anywhere;
  }
  .error {
    color: var(--danger);
  }
  .warning {
    color: var(--warning);
  }
</style>

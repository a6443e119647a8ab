<script lang="ts">
  import type { RunStatus } from '../../../main/app/ipc/messages.ts';
  import Icon from '../editor/fields/Icon.svelte';
  import type { IconName } from '../editor/fields/icons.ts';

  const ICONS: Readonly<Record<RunStatus, IconName>> = {
    queued: 'clock',
    running: 'play',
    done: 'good',
    stalled: 'warning',
    cancelled: 'stop',
    failed: 'error',
    interrupted: 'warning',
  };

  let { status }: { status: RunStatus } = $props();
</script>

<span class={status}><Icon name={ICONS[status]} /></span>

<style>
  span {
    display: inline-flex;
    color: var(--text-muted);
    vertical-align: -3px;
  }
  .running {
    color: var(--accent);
  }
</style>

<script lang="ts">
  import type { LogEntry, RunSummary } from '../../../main/app/ipc/messages.ts';
  import { main } from '../state/main-process.ts';

  const POLL_MS = 500;
  const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium', hourCycle: 'h23' });

  let { run }: { run: RunSummary } = $props();
  const { id, status } = $derived(run);
  let entries = $state.raw<readonly LogEntry[]>([]);

  $effect(() => {
    const read = (): void => void main.runLog(id).then((log) => (entries = log));
    read();
    const timer = status === 'running' ? setInterval(read, POLL_MS) : undefined;
    return () => clearInterval(timer);
  });
</script>

<div role="log" aria-label="Log of run {id}">
  {#each entries as { time, message }, line (line)}
    <time class="muted">{CLOCK.format(time)}</time>
    <span>{message}</span>
  {:else}
    <span class="muted">Nothing has been logged.</span>
  {/each}
</div>

<style>
  div {
    display: grid;
    flex: 1;
    grid-template-columns: auto 1fr;
    align-content: start;
    gap: 2px 14px;
    padding: 8px 12px;
    overflow: auto;
    background: var(--canvas);
    font: 12px / 1.45 var(--font-mono);
    white-space: pre-wrap;
  }
</style>

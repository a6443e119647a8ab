<script lang="ts">
  import { onMount } from 'svelte';
  import type { Revision } from '../../../main/app/ipc/messages.ts';
  import { app } from '../state/app.svelte.ts';
  import { main } from '../state/main-process.ts';
  import type { OpenModel } from '../state/open-model.svelte.ts';
  import { getWorkbench } from '../state/workbench.svelte.ts';
  import Dialog from '../widgets/Dialog.svelte';
  import ListBox from '../widgets/ListBox.svelte';
  import { momentText } from '../wording.ts';

  const MOST_LINES = 2000;

  let { model }: { model: OpenModel } = $props();
  const workbench = getWorkbench();
  let revisions = $state.raw<readonly Revision[]>([]);
  let chosen = $state<number>();
  let lines = $state.raw<readonly string[]>([]);
  const current = $derived(new Set(linesOf(model.document.text)));

  function linesOf(text: string): string[] {
    return text.trimEnd().split(/\r?\n/);
  }

  async function choose(id: number): Promise<void> {
    chosen = id;
    lines = linesOf((await main.readRevision(id)).text);
  }

  async function restore(): Promise<void> {
    if (chosen !== undefined) await main.restoreRevision(chosen);
    await workbench.loadModel();
    app.dialog = undefined;
  }

  onMount(async () => {
    await model.save();
    revisions = await main.history(model.id);
    await choose(revisions[0].id);
  });
</script>

<Dialog title="History of “{model.name}”" width={1000}>
  <div class="history">
    <ListBox label="Revisions" items={revisions} selectedId={chosen} onselect={choose}>
      {#snippet row({ id, saved, note }: Revision)}
        <span>{momentText(saved)}</span>
        <span class="aside clipped">{id === revisions[0].id ? 'Current' : (note ?? 'Edited')}</span>
      {/snippet}
    </ListBox>
    <section aria-label="Text of the revision">
      {#each lines.slice(0, MOST_LINES) as line, number (number)}
        {#if current.has(line)}<div>{line}</div>{:else}<mark>{line}</mark>{/if}
      {/each}
      {#if lines.length > MOST_LINES}<div class="muted">… and {lines.length - MOST_LINES} more lines</div>{/if}
    </section>
  </div>
  {#snippet footer()}
    <span class="muted hint">
      Marked lines are not in the current model. Restoring keeps the current one in this list.
    </span>
    <button class="primary" disabled={chosen === revisions.at(0)?.id} onclick={restore}>Restore this revision</button>
  {/snippet}
</Dialog>

<style>
  .history {
    display: grid;
    grid-template: min(420px, 60vh) / 250px minmax(0, 1fr);
    gap: 6px;
    margin-left: -10px;
  }
  section {
    padding: 8px 0;
    overflow: auto;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--canvas);
    font: 12px / 1.5 var(--font-mono);
  }
  section > * {
    display: block;
    min-height: 1lh;
    padding: 0 10px;
    white-space: pre-wrap;
  }
  mark {
    background: color-mix(in srgb, var(--warning) 22%, transparent);
    color: inherit;
  }
  .hint {
    flex: 1;
  }
</style>

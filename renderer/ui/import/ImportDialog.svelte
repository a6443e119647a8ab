<script lang="ts">
  import { untrack } from 'svelte';
  import { type FileChoice, USE_LABELS } from '../../../core/formats/import/file-use.ts';
  import { likelyChoices } from '../../../core/formats/import/likely-use.ts';
  import { describeProblem, type Problem } from '../../../core/model/input-error.ts';
  import type { ModelFiles } from '../../../core/model/schema.ts';
  import { addCopy } from '../actions/models.ts';
  import { dataOf, modelTextOf } from '../editor/document/model-text.ts';
  import { counted } from '../editor/numbers.ts';
  import { app } from '../state/app.svelte.ts';
  import { getWorkbench } from '../state/workbench.svelte.ts';
  import Dialog from '../widgets/Dialog.svelte';
  import { durationText } from '../wording.ts';
  import { draftOf, likelyTarget, namedApart, tryPreview } from './draft.ts';
  import FilePreview from './FilePreview.svelte';

  let { offered }: { offered: ModelFiles } = $props();
  const workbench = getWorkbench();
  const { model } = workbench;
  const files = untrack(() => namedApart(offered, model?.document.files));

  /** Of several events the first is taken, until another is chosen. */
  function entryOf(
    given: FileChoice,
    taken: boolean,
  ): { choice: FileChoice; preview: ReturnType<typeof tryPreview>; taken: boolean } {
    const preview = tryPreview(files, given);
    if ('events' in preview && preview.events && !given.event)
      return entryOf({ ...given, event: preview.events[0] }, taken);
    return { choice: given, preview, taken };
  }

  let entries = $state.raw(likelyChoices(files).map((choice) => entryOf(choice, true)));
  let shown = $state(0);
  const choices = $derived(
    entries.filter(({ preview, taken }) => taken && 'facts' in preview).map(({ choice }) => choice),
  );
  const target = $state({ ...untrack(() => likelyTarget(choices, files, model?.document)) });
  const draft = $derived(draftOf(choices, files, model?.document, { ...target }, app.engine.device));

  /** A file's name says more than the key that will name it. */
  function inWords(problem: Problem): string {
    return describeProblem(problem.file ? { ...problem, field: undefined } : problem);
  }

  async function apply(): Promise<void> {
    const { document } = draft;
    const text = document && modelTextOf(document);
    if (!text) return;
    const isNew = target.into === 'new';
    const onlyRecordings = choices.every(({ use }) => use === 'recordings');
    app.dialog = undefined;
    if (isNew) return addCopy(workbench, String(dataOf(text).name), document, 'Imported');
    model?.change(document);
    if (!onlyRecordings) workbench.tab = 'model';
  }
</script>

<Dialog title="Import {counted(files.size, 'file')}" width={900}>
  <div class="panes">
    <ul aria-label="Files">
      {#each entries as { choice, preview, taken }, index (choice.file)}
        <li class={{ shown: index === shown }}>
          <input
            type="checkbox"
            aria-label="Take {choice.file}"
            disabled={!('facts' in preview)}
            checked={taken && 'facts' in preview}
            onchange={() => (entries = entries.with(index, { choice, preview, taken: !taken }))}
          />
          <button class="quiet" aria-current={index === shown} onclick={() => (shown = index)}>
            <span>{choice.file}</span>
            <span class={'facts' in preview ? 'muted' : 'danger'}>
              {'facts' in preview ? USE_LABELS[choice.use] : 'Not read'}
            </span>
          </button>
        </li>
      {/each}
    </ul>
    <FilePreview {...entries[shown]} onchange={(choice) => (entries = entries.with(shown, entryOf(choice, true)))} />
  </div>
  <div class="outcome" role="status" aria-label="Outcome">
    {#if draft.plan && draft.model}
      <p>
        The model will have {counted(draft.model.sources.length, 'source')}, {counted(draft.plan.stations, 'station')} and
        {counted(draft.model.layers.length, 'layer')}, in {counted(draft.plan.elements, 'element')}.
        {#if draft.plan.expectedSeconds}A run would take about {durationText(draft.plan.expectedSeconds)} here.{/if}
      </p>
    {/if}
    {#each draft.problems as problem, index (index)}<p class="danger">{inWords(problem)}</p>{/each}
    {#if draft.notes.length > 0}<p class="muted">{draft.notes.join(' ')}</p>{/if}
    {#each draft.plan?.warnings ?? [] as problem, index (index)}<p class="warning">{inWords(problem)}</p>{/each}
  </div>
  {#snippet footer()}
    <select aria-label="Into" bind:value={target.into}>
      <option value="new">Make a new model</option>
      {#if model && modelTextOf(model.document)}
        <option value="add">Add to “{model.name}”</option>
        <option value="replace">Replace the sources or receivers of “{model.name}”</option>
      {/if}
    </select>
    <label hidden={target.into === 'new'}>
      <input type="checkbox" bind:checked={target.fit} />Fit the domain to the sources and stations
    </label>
    <button class="primary" disabled={!draft.document} onclick={apply}>
      {draft.problems.length > 0 && draft.document ? 'Import, and mend it after' : 'Import'}
    </button>
  {/snippet}
</Dialog>

<style>
  .panes {
    display: grid;
    grid-template: minmax(0, 1fr) / 220px minmax(0, 1fr);
    gap: 16px;
    height: 280px;
  }
  ul {
    margin: 0;
    padding: 0 8px 0 0;
    overflow-y: auto;
    border-right: 1px solid var(--border);
    list-style: none;
  }
  li,
  label:not([hidden]) {
    display: flex;
    align-items: center;
    gap: 6px;
  }
  li {
    padding-left: 4px;
    border-radius: 4px;
  }
  .shown {
    background: var(--selection);
  }
  li button {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
    gap: 0;
    min-width: 0;
    height: auto;
    padding: 3px 4px;
    text-align: left;
  }
  li span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .outcome {
    height: clamp(90px, 22vh, 220px);
    margin-top: 12px;
    padding-top: 8px;
    overflow-y: auto;
    border-top: 1px solid var(--border);
  }
  p {
    margin: 4px 0;
    overflow-wrap: anywhere;
  }
  .warning {
    color: var(--warning);
  }
  .danger {
    color: var(--danger);
  }
  select {
    max-width: 340px;
  }
  .primary {
    margin-left: auto;
  }
</style>

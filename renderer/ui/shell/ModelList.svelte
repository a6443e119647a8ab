<script lang="ts">
  import { tick } from 'svelte';
  import type { ModelSummary } from '../../../main/app/ipc/messages.ts';
  import { deleteModel, duplicateModel, exportModel, renameModel, restoreModel } from '../actions/models.ts';
  import { app } from '../state/app.svelte.ts';
  import { main } from '../state/main-process.ts';
  import { getWorkbench } from '../state/workbench.svelte.ts';
  import ActionMenu from '../widgets/ActionMenu.svelte';
  import ListBox from '../widgets/ListBox.svelte';
  import { briefMomentText } from '../wording.ts';

  const workbench = getWorkbench();
  let section: HTMLElement;
  let field = $state<HTMLInputElement>();
  let words = $state('');
  let found = $state.raw<readonly number[]>();
  let renaming = $state(false);

  const shown = $derived(workbench.models.filter(({ id }) => found?.includes(id) ?? true));
  const deleted = $derived(workbench.project.models.filter((model) => model.deleted));

  $effect(() => {
    // A save, too, can change what matches.
    void workbench.models;
    if (words.trim()) void main.searchModels(words).then((ids) => (found = words.trim() ? ids : undefined));
    else found = undefined;
  });

  export function find(): void {
    field?.select();
  }

  export async function rename(): Promise<void> {
    renaming = workbench.model !== undefined;
    await tick();
    field?.select();
  }

  function endRenaming(name: string): void {
    if (!renaming) return;
    renaming = false;
    void renameModel(workbench, name);
  }

  function onRenameKey({ key, currentTarget }: KeyboardEvent & { currentTarget: HTMLInputElement }): void {
    if (key !== 'Enter' && key !== 'Escape') return;
    endRenaming(key === 'Enter' ? currentTarget.value : '');
    section.querySelector<HTMLElement>('[aria-selected=true]')?.focus();
  }

  const ADDING = {
    'New model': () => main.newModel(),
    'Add an example…': () => (app.dialog = 'examples'),
    'Import data files…': () => main.importFiles(),
    'Import a model file…': () => main.importModel('file'),
    'Import a SPECFEM3D folder…': () => main.importModel('specfem'),
  };
  const MANAGING = {
    'Rename…': rename,
    Duplicate: () => duplicateModel(workbench),
    'History…': () => (app.dialog = 'history'),
    'Export as a model file…': () => exportModel(workbench),
    Delete: () => deleteModel(workbench),
  };
</script>

<section bind:this={section}>
  <header>
    <h2 class="section-title">Models</h2>
    <ActionMenu icon="add" label="Add a model" actions={ADDING} />
    <ActionMenu icon="more" label="Model actions" actions={MANAGING} disabled={!workbench.model} />
  </header>
  {#if renaming}
    <input
      bind:this={field}
      aria-label="New name"
      maxlength="200"
      value={workbench.model?.name}
      onkeydown={onRenameKey}
      onblur={({ currentTarget }) => endRenaming(currentTarget.value)}
    />
  {:else}
    <input
      bind:this={field}
      type="search"
      aria-label="Search models"
      placeholder="Search"
      maxlength="200"
      bind:value={words}
    />
  {/if}
  <ListBox
    label="Models"
    items={shown}
    selectedId={workbench.modelId}
    onselect={(id) => workbench.chooseModel(id)}
    onopen={() => (workbench.tab = 'model')}
    ondelete={() => deleteModel(workbench)}
  >
    {#snippet row({ id, saved }: ModelSummary)}
      <span class="clipped" title={workbench.modelName(id)}>{workbench.modelName(id)}</span>
      <span class="aside" aria-hidden="true">{briefMomentText(saved)}</span>
    {/snippet}
  </ListBox>
  {#if found && shown.length === 0}<p class="muted">No model has these words.</p>{/if}
  {#if deleted.length > 0}
    <details>
      <summary class="muted" title="Kept until the project is closed">Deleted ({deleted.length})</summary>
      {#each deleted as { id, name } (id)}
        <div class="deleted">
          <span class="clipped muted">{name}</span>
          <button class="quiet" aria-label="Restore {name}" onclick={() => restoreModel(workbench, id)}>Restore</button>
        </div>
      {/each}
    </details>
  {/if}
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    min-height: 0;
  }
  header,
  .deleted {
    display: flex;
    align-items: center;
  }
  header {
    padding: 5px 6px 3px 12px;
  }
  h2,
  .deleted span {
    flex: 1;
  }
  input {
    margin: 0 6px 6px;
  }
  p,
  details {
    margin: 0 6px 8px 12px;
    font-size: var(--text-small);
  }
  details {
    flex: none;
    max-height: 110px;
    overflow: auto;
  }
</style>

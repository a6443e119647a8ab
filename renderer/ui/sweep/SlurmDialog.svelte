<script lang="ts">
  import { describeProblem } from '../../../core/model/input-error.ts';
  import { resourcesFor, standInDevice } from '../../../core/sweep/slurm-job.ts';
  import { type SlurmSettings, slurmSettingsSchema } from '../../../core/sweep/slurm-settings.ts';
  import { exportSlurmJob } from '../actions/sweeps.ts';
  import { counted, secondsText } from '../editor/numbers.ts';
  import { app } from '../state/app.svelte.ts';
  import { layout } from '../state/layout.svelte.ts';
  import type { OpenModel } from '../state/open-model.svelte.ts';
  import { getWorkbench } from '../state/workbench.svelte.ts';
  import Dialog from '../widgets/Dialog.svelte';
  import { checkSweep, type SweepCheck } from './check.ts';

  const FIELDS = {
    partition: 'Partition',
    account: 'Account',
    gpus: 'GPUs a task',
    cpus: 'Cores a task',
    memory: 'Memory (GB)',
    time: 'Time limit',
    runsPerTask: 'Runs a task',
    atOnce: 'Tasks at once',
  } as const;
  type Key = keyof typeof FIELDS;
  const KEYS = Object.keys(FIELDS) as Key[];
  const WORDS: readonly Key[] = ['partition', 'account', 'gpus', 'time'];

  const { model }: { model: OpenModel } = $props();
  const workbench = getWorkbench();
  const id = $props.id();
  const typed = $state<Partial<Record<Key, string>>>({ ...layout.cluster });
  let check = $state.raw<SweepCheck>();

  const read = $derived(
    slurmSettingsSchema.safeParse(
      Object.fromEntries(
        KEYS.flatMap((key) => {
          const text = typed[key]?.trim();
          return text ? [[key, WORDS.includes(key) || !/^\d+$/.test(text) ? text : Number(text)]] : [];
        }),
      ),
    ),
  );
  const [gpus, cpus] = $derived([read.data?.gpus, read.data?.cpus]);
  const device = $derived(standInDevice({ gpus, cpus }));
  const resources = $derived(check?.planned && resourcesFor(read.data ?? {}, check.planned.runs));
  const usual = $derived<Partial<Record<Key, string | number>>>({
    ...{ partition: 'The cluster’s usual', account: 'Your usual', runsPerTask: 1, atOnce: 'No limit' },
    ...resources,
  });
  const issue = $derived(read.error?.issues[0]);

  $effect(() => checkSweep({ document: model.document, device }, (answer) => (check = answer)));

  function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const settings: SlurmSettings = read.data ?? {};
    const [name, document] = [model.name, model.document];
    layout.cluster = { partition: settings.partition, account: settings.account, gpus: settings.gpus };
    app.dialog = undefined;
    return exportSlurmJob(workbench, name, document, settings);
  }
</script>

<Dialog title="Export the sweep for Slurm" width={520}>
  <form {id} onsubmit={submit} aria-busy={!check}>
    <p>
      Copy the folder to a cluster that has Lobatto, and there give <code>lobatto sweep FOLDER --submit</code>. The same
      command again redoes only what is missing. Bring the folder back with File › Import Sweep Folder.
    </p>
    {#each KEYS as key (key)}
      <label for="{id}-{key}">{FIELDS[key]}</label>
      <input
        id="{id}-{key}"
        spellcheck="false"
        placeholder={String(usual[key] ?? '')}
        aria-invalid={issue?.path[0] === key}
        bind:value={typed[key]}
      />
    {/each}
    {#if issue}
      <p role="alert">{FIELDS[issue.path[0] as Key]}: {issue.message}</p>
    {:else if check && !check.planned}
      <p role="alert">{describeProblem(check.problems[0])}</p>
    {:else}
      <p role="status" class="muted">
        {#if check?.planned && resources}
          {counted(Math.ceil(check.planned.runs.length / (read.data?.runsPerTask ?? 1)), 'task')}. The longest takes
          {secondsText(resources.expectedSeconds, 2)} on {device.adapter}.
        {:else}Planning the runs…{/if}
      </p>
    {/if}
  </form>
  {#snippet footer()}
    <button onclick={() => (app.dialog = undefined)}>Cancel</button>
    <button class="primary" form={id} disabled={!read.success || !check?.planned}>Choose a folder…</button>
  {/snippet}
</Dialog>

<style>
  form {
    display: grid;
    grid-template-columns: repeat(2, auto minmax(0, 1fr));
    align-items: center;
    gap: 8px 12px;
  }
  p {
    grid-column: 1 / -1;
    margin: 4px 0;
  }
  [role='alert'] {
    color: var(--danger);
  }
</style>

<script lang="ts">
  import { SWEEP_KINDS } from '../../../../core/model/rules/sweep.ts';
  import { append, drop } from '../document/changes.ts';
  import { listAt, valueAt } from '../document/raw.ts';
  import AddButton from '../fields/AddButton.svelte';
  import Group from '../fields/Group.svelte';
  import Hint from '../fields/Hint.svelte';
  import Icon from '../fields/Icon.svelte';
  import IconButton from '../fields/IconButton.svelte';
  import NumberList from '../fields/NumberList.svelte';
  import Row from '../fields/Row.svelte';
  import Rows from '../fields/Rows.svelte';
  import { single } from '../fields/specs.ts';
  import { newParameter, newShots } from '../kinds/sweep-entries.ts';
  import { bytesText, counted, secondsText } from '../numbers.ts';
  import { getSession } from '../session.svelte.ts';
  import ParameterFields from './ParameterFields.svelte';
  import ShotFields from './ShotFields.svelte';

  const TITLES = { shots: 'Shots', parameter: 'Parameter', seeds: 'Seeds' };
  const SEEDS = [single('Seeds', 'seeds', '', { step: 1, hint: 'Each gives the heterogeneity another random field' })];

  const session = getSession();
  const entries = $derived(listAt(session.data, ['sweep']));
  const kinds = $derived(
    entries.map((entry) => SWEEP_KINDS.find((kind) => valueAt(entry, [kind]) !== undefined) ?? 'parameter'),
  );
  const planned = $derived(session.sweep?.planned);

  const add = (entry: object): void => session.edit(append(['sweep'], [entry]));
</script>

<Group title="Sweep" path={['sweep']}>
  {#snippet actions()}
    <AddButton
      label="Shots"
      disabled={kinds.includes('shots')}
      onclick={() => add({ shots: newShots('line', session.frame, session.data) })}
    />
    <AddButton label="Parameter" onclick={() => add(newParameter(session.data))} />
    <AddButton label="Seeds" disabled={kinds.includes('seeds')} onclick={() => add({ seeds: 10 })} />
  {/snippet}
  <div role="status" aria-label="Cost of the sweep">
    {#if entries.length === 0}
      <Hint>A sweep runs the model many times: once for every combination of the variations that you add.</Hint>
    {:else if planned}
      {const { runs, meshes, traceBytes, expectedSeconds } = $derived(planned.cost)}
      <p>
        <strong>{counted(runs, 'run')}</strong> on {meshes > 1 ? `${meshes} meshes` : 'one mesh'}:
        {expectedSeconds === undefined ? '' : `${secondsText(expectedSeconds, 2)} and`}
        {bytesText(traceBytes)} of traces in all.
      </p>
    {:else}
      <Hint>
        {session.sweep || !session.analysis.plan ? 'The sweep cannot be run as it is.' : 'Planning the runs…'}
      </Hint>
    {/if}
  </div>
  {#each planned?.warnings.slice(0, 3) ?? [] as { message, remedy }, index (index)}
    <p class="warning"><Icon name="warning" /><span>{message} {remedy}</span></p>
  {/each}
</Group>
{#each kinds as kind, index (index)}
  {const path = $derived(['sweep', index])}
  <Group title="{index + 1}. {TITLES[kind]}" {path}>
    {#snippet actions()}
      <IconButton icon="remove" label="Remove entry {index + 1}" onclick={() => session.edit(drop(['sweep'], index))} />
    {/snippet}
    {#if kind === 'shots'}
      <ShotFields {path} />
    {:else if kind === 'parameter'}
      <ParameterFields {path} />
    {:else if Array.isArray(valueAt(entries[index], ['seeds']))}
      <Row label="Seeds" paths={[[...path, 'seeds']]}><NumberList path={[...path, 'seeds']} label="Seeds" /></Row>
    {:else}
      <Rows base={path} rows={SEEDS} />
    {/if}
  </Group>
{/each}

<style>
  p {
    margin: 0;
  }
  [role='status'] {
    min-height: 1.5em;
  }
  .warning {
    display: flex;
    gap: 6px;
    font-size: var(--text-small);
  }
</style>

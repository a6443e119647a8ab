<script lang="ts">
  import { spongeDepth } from '../../../../core/mesh/sponge.ts';
  import { boundariesOf } from '../../../../core/model/boundaries.ts';
  import { valueAt } from '../document/raw.ts';
  import Group from '../fields/Group.svelte';
  import Hint from '../fields/Hint.svelte';
  import Rows from '../fields/Rows.svelte';
  import { AUTO, choice, single, withUsual } from '../fields/specs.ts';
  import { counted } from '../numbers.ts';
  import { getSession } from '../session.svelte.ts';
  import ImportedMeshFields from './ImportedMeshFields.svelte';
  import MeshQuality from './MeshQuality.svelte';
  import OwnMeshFields from './OwnMeshFields.svelte';

  const CONDITIONS = { sponge: 'Sponge', stacey: 'Stacey', free: 'Free' };
  const SPONGE = [
    single('Shells', 'spongeElements', '', { ...AUTO, step: 1, hint: 'More reflect less' }),
    single('Up to', 'spongeFrequency', 'Hz', { ...AUTO, hint: 'The highest frequency that it absorbs' }),
  ];
  const TIME = [
    single('Step', 'step', 's', { ...AUTO, hint: 'Checked against the stable limit before a run' }),
    single('Start', 'start', 's', { blank: '0', hint: 'The time of the first sample' }),
    single('Sample every', 'sampleEvery', 'steps', { blank: '1', step: 1 }),
  ];

  const session = getSession();
  const { plan } = $derived(session.analysis);
  const model = $derived(session.good?.model);
  const usual = $derived(model && boundariesOf({ ...model, boundaries: undefined }));
  const faces = $derived([
    choice('Top', 'top', CONDITIONS, usual?.top),
    choice('Sides', 'sides', { ...CONDITIONS, periodic: 'Periodic' }, usual?.sides),
    choice('Bottom', 'bottom', CONDITIONS, usual?.bottom),
  ]);
</script>

<Group title="Boundaries" path={['boundaries']}>
  {#snippet actions()}
    <Hint>
      {plan?.spongeElements
        ? `The sponge adds ${counted(plan.spongeElements, 'element')}`
        : 'Stacey is cheap; a sponge reflects far less'}
    </Hint>
  {/snippet}
  <Rows base={['boundaries']} rows={faces} />
  {#if model && Object.values(boundariesOf(model)).includes('sponge')}
    <Rows
      base={['boundaries']}
      rows={withUsual(SPONGE, ([key]) => (key === 'spongeElements' ? spongeDepth(model) : model.frequency))}
    />
  {/if}
</Group>
<Group title="Time" path={['time']}><Rows base={['time']} rows={withUsual(TIME, () => plan?.dt)} /></Group>
{#if valueAt(session.data, ['mesh', 'file']) === undefined}<OwnMeshFields />{:else}<ImportedMeshFields />{/if}
<MeshQuality />

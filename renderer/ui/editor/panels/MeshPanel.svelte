<script lang="ts">
  import { append, remove, set } from '../document/changes.ts';
  import { listAt, valueAt } from '../document/raw.ts';
  import Choice from '../fields/Choice.svelte';
  import ChoiceRow from '../fields/ChoiceRow.svelte';
  import Group from '../fields/Group.svelte';
  import Hint from '../fields/Hint.svelte';
  import Icon from '../fields/Icon.svelte';
  import IconButton from '../fields/IconButton.svelte';
  import NumberInput from '../fields/NumberInput.svelte';
  import NumberRows from '../fields/NumberRows.svelte';
  import NumberTable from '../fields/NumberTable.svelte';
  import Row from '../fields/Row.svelte';
  import { single, type Column } from '../fields/specs.ts';
  import { MATERIAL_COLUMNS, materialOf } from '../kinds/material.ts';
  import { brief } from '../numbers.ts';
  import { getSession } from '../session.svelte.ts';

  const BOUNDARIES = [
    { key: 'top', label: 'Top', usual: 'free' },
    { key: 'sides', label: 'Sides', usual: 'stacey' },
    { key: 'bottom', label: 'Bottom', usual: 'stacey' },
  ];
  const CONDITIONS = [
    { key: 'free', label: 'Free surface' },
    { key: 'stacey', label: 'Absorbing' },
  ];
  const COLUMN_MODES = [
    { key: 'auto', label: 'Automatic' },
    { key: 'fixed', label: 'Fixed' },
  ];
  const REGION_COLUMNS: Column[] = [
    ...['x', 'y', 'z'].flatMap((axis) =>
      ['first', 'last'].map((end, index) => ({ path: [axis, index], caption: `${axis} ${end}`, unit: '', step: 1 })),
    ),
    ...MATERIAL_COLUMNS,
  ];

  const session = getSession();
  const plan = $derived(session.analysis.plan);
  const fixed = $derived(valueAt(session.data, ['mesh', 'columns']) !== undefined);
  const regions = $derived(listAt(session.data, ['mesh', 'regions']));
  const columns = $derived(plan ? [...plan.grid.columns] : [10, 10]);

  function auto(value: number | undefined): string {
    return value === undefined ? 'auto' : `auto ${brief(value)}`;
  }

  /** Regions count elements, so the first one fixes the mesh as it stands. */
  function addRegion(): void {
    const layers = listAt(session.data, ['layers']);
    session.edit([
      ...(fixed ? [] : [set(['mesh', 'columns'], columns)]),
      ...(plan ? layers.map((_, index) => set(['layers', index, 'elements'], plan.grid.layerElements[index])) : []),
      append(['mesh', 'regions'], [{ x: [1, 1], y: [1, 1], z: [1, 1], ...materialOf(layers.at(-1)) }]),
    ]);
  }

  function removeRegion(index: number): void {
    session.edit(regions.length > 1 ? remove(['mesh', 'regions'], [index]) : set(['mesh', 'regions'], undefined));
  }
</script>

<Group title="Boundaries" path={['boundaries']}>
  {#each BOUNDARIES as { key, label, usual } (key)}
    <ChoiceRow {label} path={['boundaries', key]} options={CONDITIONS} {usual} />
  {/each}
</Group>
<Group title="Mesh" path={['mesh']}>
  {#snippet actions()}<Hint>An empty field follows from the frequency and accuracy</Hint>{/snippet}
  <NumberRows
    base={['mesh']}
    rows={[
      single('Degree', 'degree', '', { blank: 'auto 4', step: 1, hint: 'Of the elements’ polynomials, 2 to 7' }),
      single('Resolution', 'pointsPerWavelength', 'points', {
        blank: auto(plan?.pointsPerWavelength),
        hint: 'In the shortest wavelength',
      }),
      single('Element size', 'elementSize', 'm', { blank: 'auto', hint: 'The longest edge, in place of resolution' }),
    ]}
  />
  <Row
    label="Columns"
    paths={[['mesh', 'columns']]}
    hint={!fixed && plan ? `${columns.join(' × ')} elements along x and y` : undefined}
  >
    <Choice
      label="Columns"
      options={COLUMN_MODES}
      value={fixed ? 'fixed' : 'auto'}
      onchoose={(key) => session.edit(set(['mesh', 'columns'], key === 'fixed' ? columns : undefined))}
    />
    {#each fixed ? ['x', 'y'] : [] as axis, index (axis)}
      <NumberInput path={['mesh', 'columns', index]} label="Elements along {axis}" caption="along {axis}" step={1} />
    {/each}
  </Row>
</Group>
<Group title="Time" path={['time']}>
  <NumberRows
    base={['time']}
    rows={[
      single('Step', 'step', 's', { blank: auto(plan?.dt), hint: 'Checked against the stable limit before a run' }),
      single('Start', 'start', 's', { blank: '0', hint: 'The time of the first sample' }),
      single('Sample every', 'sampleEvery', 'steps', { blank: '1', step: 1 }),
    ]}
  />
</Group>
<Group title="Regions" path={['mesh', 'regions']}>
  {#snippet actions()}<button class="quiet" disabled={!plan} onclick={addRegion}>
      <Icon name="add" />Add region
    </button>{/snippet}
  {#if regions.length}
    <NumberTable path={['mesh', 'regions']} noun="Region" columns={REGION_COLUMNS}>
      {#snippet trailing(index: number)}
        <IconButton icon="remove" label="Remove region {index + 1}" onclick={() => removeRegion(index)} />
      {/snippet}
    </NumberTable>
  {/if}
  <Hint>
    Another material for a block of elements, counted from 1 at the west, south and bottom. Regions fix the mesh.
  </Hint>
</Group>

<script lang="ts">
  import { append, set, type Change } from '../document/changes.ts';
  import { importMesh } from '../document/mesh-changes.ts';
  import { listAt, valueAt } from '../document/raw.ts';
  import AddButton from '../fields/AddButton.svelte';
  import CheckRow from '../fields/CheckRow.svelte';
  import Choice from '../fields/Choice.svelte';
  import Group from '../fields/Group.svelte';
  import Hint from '../fields/Hint.svelte';
  import NumberInput from '../fields/NumberInput.svelte';
  import NumberList from '../fields/NumberList.svelte';
  import NumberTable from '../fields/NumberTable.svelte';
  import RemoveButton from '../fields/RemoveButton.svelte';
  import Row from '../fields/Row.svelte';
  import Rows from '../fields/Rows.svelte';
  import { AUTO, DEGREE_ROW, optionsOf, single, withUsual, type Column } from '../fields/specs.ts';
  import { materialColumns, materialOf } from '../kinds/material.ts';
  import { rounded } from '../numbers.ts';
  import { middleOf } from '../places.ts';
  import { getSession } from '../session.svelte.ts';

  const SIZES = [
    single('Resolution', 'pointsPerWavelength', 'points', { ...AUTO, hint: 'In the shortest wavelength' }),
    single('Element size', 'elementSize', 'm', { ...AUTO, hint: 'The longest edge, in place of resolution' }),
  ];
  const SHORE = single('Least water', 'leastWaterDepth', 'm', { ...AUTO, hint: 'Shallower sea is left out' });

  function rangeColumns(ends: readonly string[], unit: string): Column[] {
    const step = unit ? undefined : 1;
    return ['x', 'y', 'z'].flatMap((axis) =>
      ends.map((end, index) => ({ path: [axis, index], caption: `${axis} ${end}`, unit, step })),
    );
  }

  const session = getSession();
  const { plan } = $derived(session.analysis);
  const grid = $derived(plan?.grid);
  const fixed = $derived(valueAt(session.data, ['mesh', 'columns']) !== undefined);
  const columns = $derived(grid ? [...grid.columns] : [10, 10]);
  const usual = $derived<Record<string, number | undefined>>({
    pointsPerWavelength: plan?.pointsPerWavelength,
    leastWaterDepth: grid?.leastWaterDepth,
  });

  /** Regions count elements, so the first one fixes the mesh as it stands. */
  function addRegion(): void {
    const layers = listAt(session.data, ['layers']);
    const sheets: Change[] = grid
      ? layers.map((_, index) => set(['layers', index, 'elements'], grid.layerElements[index]))
      : [];
    session.edit([
      ...(fixed ? [] : [set(['mesh', 'columns'], columns)]),
      ...sheets,
      append(['mesh', 'regions'], [{ x: [1, 1], y: [1, 1], z: [1, 1], ...materialOf(layers.at(-1)) }]),
    ]);
  }

  function addVoid(): void {
    const half = rounded(session.frame.domain.depth / 10, 1);
    const [x, y, z] = [...middleOf(session.frame), -5 * half].map((middle) =>
      [-half, half].map((by) => Math.round(middle + by)),
    );
    session.edit(append(['mesh', 'voids'], [{ x, y, z }]));
  }
</script>

<Group title="Mesh" path={['mesh']}>
  {#snippet actions()}
    <button
      class="quiet"
      title="Gmsh 2.2 or 4.1, of hexahedra"
      onclick={() => session.attachFile((file) => importMesh(session.data, file))}
    >
      Import a mesh…
    </button>
  {/snippet}
  <Rows
    base={['mesh']}
    rows={[DEGREE_ROW, ...withUsual([...SIZES, ...(session.data.sea ? [SHORE] : [])], ([key]) => usual[key])]}
  />
  <Row
    label="Columns"
    paths={[['mesh', 'columns']]}
    hint={!fixed && grid ? `${columns.join(' × ')} elements along x and y` : undefined}
  >
    <Choice
      label="Columns"
      options={optionsOf({ auto: 'Automatic', fixed: 'Fixed' })}
      value={fixed ? 'fixed' : 'auto'}
      onchoose={(key) => session.edit(set(['mesh', 'columns'], key === 'fixed' ? columns : undefined))}
    />
    {#each fixed ? ['x', 'y'] : [] as axis, index (axis)}
      <NumberInput path={['mesh', 'columns', index]} label="Elements along {axis}" caption="along {axis}" step={1} />
    {/each}
  </Row>
  {#if fixed}
    <CheckRow
      label="Doublings"
      caption="Widen the elements below some sheets, counted from the bottom"
      path={['mesh', 'doublings']}
      first={() => [2]}
    >
      <Row label=""><NumberList path={['mesh', 'doublings']} label="Doubling sheets" /></Row>
    </CheckRow>
  {:else}
    <Row
      label="With depth"
      paths={[['mesh', 'coarsen']]}
      hint={grid && `${grid.doublings.length || 'No'} doubling${grid.doublings.length > 1 ? 's' : ''} here`}
    >
      <Choice
        label="With depth"
        options={optionsOf({ coarsen: 'Coarsen', keep: 'Keep the width' })}
        value={valueAt(session.data, ['mesh', 'coarsen']) === false ? 'keep' : 'coarsen'}
        onchoose={(key) => session.edit(set(['mesh', 'coarsen'], key === 'keep' ? false : undefined))}
      />
    </Row>
  {/if}
</Group>
<Group title="Regions and voids">
  {#snippet actions()}
    <AddButton label="Region" disabled={!grid} onclick={addRegion} />
    <AddButton label="Void" onclick={addVoid} />
  {/snippet}
  {#if listAt(session.data, ['mesh', 'regions']).length}
    <NumberTable
      path={['mesh', 'regions']}
      noun="Region"
      columns={(row) => [...rangeColumns(['first', 'last'], ''), ...materialColumns(row)]}
    >
      {#snippet trailing(index: number)}<RemoveButton path={['mesh', 'regions']} {index} noun="region" />{/snippet}
    </NumberTable>
  {/if}
  {#if listAt(session.data, ['mesh', 'voids']).length}
    <NumberTable path={['mesh', 'voids']} noun="Void" columns={() => rangeColumns(['from', 'to'], 'm')}>
      {#snippet trailing(index: number)}<RemoveButton path={['mesh', 'voids']} {index} noun="void" />{/snippet}
    </NumberTable>
  {/if}
  <Hint>
    A region is another material for a block of elements, counted from 1 at the west, south and bottom; it fixes the
    mesh. A void removes the elements that are centred in it.
  </Hint>
</Group>

<script lang="ts">
  import { namesFile } from '../../../../core/formats/raw-model.ts';
  import { interfaceHeights } from '../../../../core/model/ground.ts';
  import { choose, set, type Change } from '../document/changes.ts';
  import { addLayer, BASE_KEYS, removeLayer, swapLayers } from '../document/layer-changes.ts';
  import { isRecord, listAt, numberAt, valueAt } from '../document/raw.ts';
  import CheckRow from '../fields/CheckRow.svelte';
  import Group from '../fields/Group.svelte';
  import Hint from '../fields/Hint.svelte';
  import Icon from '../fields/Icon.svelte';
  import IconButton from '../fields/IconButton.svelte';
  import NumberInput from '../fields/NumberInput.svelte';
  import Rows from '../fields/Rows.svelte';
  import NumberTable from '../fields/NumberTable.svelte';
  import { several, single } from '../fields/specs.ts';
  import TextInput from '../fields/TextInput.svelte';
  import { materialColumns } from '../kinds/material.ts';
  import { brief, rounded, snap } from '../numbers.ts';
  import VelocityPlot from '../plots/VelocityPlot.svelte';
  import { getSession } from '../session.svelte.ts';
  import AttenuationFields from './AttenuationFields.svelte';
  import ListFile from './ListFile.svelte';
  import MaterialFields from './MaterialFields.svelte';
  import SurfaceFields from './SurfaceFields.svelte';

  const LAYER_ROWS = [single('Elements', 'elements', '', { blank: 'auto', step: 1, hint: 'From its top to its base' })];
  const SEA_ROWS = [
    single('Level', 'level', 'm', { blank: '0', hint: 'The z of its surface' }),
    {
      label: 'Water',
      numbers: [
        ...several('', { vp: 'vp' }, 'm/s', { blank: '1500' }).numbers,
        ...several('', { ρ: 'rho' }, 'kg/m³', { blank: '1025' }).numbers,
      ],
    },
  ];
  const FLOOR = single('Least vs', 'minimumVs', 'm/s', { blank: 'none', hint: 'Slower ground is raised to it' });

  const session = getSession();
  const layers = $derived(listAt(session.data, ['layers']));
  const index = $derived(session.selected('layers'));
  const last = $derived(layers.length - 1);
  /** Of each interface, at the south-west corner, where hills count for least. */
  const heights = $derived.by(() => {
    const model = session.good?.model;
    return model ? interfaceHeights(model, model.domain.x[0], model.domain.y[0]).map((z) => snap(z, 0.01)) : [];
  });
  const [top, base] = $derived([heights[index] ?? 0, heights[index + 1] ?? -1000]);

  function change(changes: Change | Change[], selected: number): void {
    session.edit(changes);
    session.select('layers', selected);
  }

  function add(): void {
    const room = Math.min(top - base, (heights.at(-2) ?? 0) - (heights.at(-1) ?? -1000));
    change(addLayer(session.data, Math.max(index, 0), rounded(room / 3, 1), session.good?.model.layers[index]), index);
  }

  function elasticity(): string {
    const [vp, vs] = ['vp', 'vs'].map((key) => numberAt(layers[index], [key]) ?? NaN);
    if (!(vp > vs && vs > 0)) return '';
    return `vp/vs ${(vp / vs).toFixed(2)}, Poisson’s ratio ${brief((vp ** 2 - 2 * vs ** 2) / (2 * (vp ** 2 - vs ** 2)), 2)}`;
  }
</script>

{#snippet cells(row: number)}
  {const bottom = $derived(valueAt(layers[row], ['bottom']))}
  {const thickness = $derived(valueAt(layers[row], ['thickness']))}
  <td><TextInput path={['layers', row, 'name']} label="Layer {row + 1} name" blank="" /></td>
  <td>
    {#if thickness !== undefined || (row < last && bottom === undefined)}
      <NumberInput
        path={['layers', row, 'thickness']}
        label="Layer {row + 1} thickness"
        unit="m"
        blank={row < last ? undefined : ''}
        bare
      />
    {:else}
      <span class="base muted">
        {bottom === undefined ? 'to floor' : isRecord(bottom) ? 'uneven' : `z ${brief(Number(bottom), 5)}`}
      </span>
    {/if}
  </td>
{/snippet}

<Group title="Layers" path={['layers']}>
  {#snippet actions()}
    <button class="quiet" title="Add a layer above the chosen one" onclick={add}><Icon name="add" />Add layer</button>
    <IconButton
      icon="up"
      label="Move layer up"
      disabled={index < 1}
      onclick={() => change(swapLayers(session.data, index - 1), index - 1)}
    />
    <IconButton
      icon="down"
      label="Move layer down"
      disabled={index >= last}
      onclick={() => change(swapLayers(session.data, index), index + 1)}
    />
    <IconButton
      icon="remove"
      label="Remove layer"
      disabled={last < 1}
      onclick={() => change(removeLayer(session.data, index), index)}
    />
  {/snippet}
  <div class="beside">
    <div>
      <NumberTable
        path={['layers']}
        noun="Layer"
        columns={materialColumns}
        leading={{ headings: [{ caption: 'Name' }, { caption: 'Thickness', unit: 'm' }], cells }}
        selected={index}
        onselect={(row) => session.select('layers', row)}
      />
    </div>
    <div class={['plot', { stale: !session.analysis.model }]}>
      {#if session.good}<VelocityPlot model={session.good.model} selected={index} />{/if}
    </div>
  </div>
  <Rows base={[]} rows={[FLOOR]} />
</Group>
{#if namesFile(layers[index])}
  <ListFile list="layers" {index} />
{:else if index >= 0}
  <Group title="Layer {index + 1}">
    {#snippet actions()}<Hint>{elasticity()}</Hint>{/snippet}
    {#if index < last || valueAt(layers[index], ['bottom']) !== undefined}
      <SurfaceFields
        label="Base"
        path={['layers', index, 'bottom']}
        z={base}
        replace={(surface) => choose(['layers', index], 'bottom', surface, BASE_KEYS)}
        instead={{
          key: 'thickness',
          label: 'Thickness',
          choose: () => choose(['layers', index], 'thickness', rounded(top - base, 6), BASE_KEYS),
        }}
      />
    {/if}
    <MaterialFields path={['layers', index]} speeds={false} />
    <Rows base={['layers', index]} rows={LAYER_ROWS} />
  </Group>
{/if}
<Group title="Terrain">
  <SurfaceFields
    label="Surface"
    path={['terrain']}
    z={heights[0] ?? 0}
    replace={(surface) => set(['terrain'], surface)}
  />
  <CheckRow label="Sea" caption="Water over all that lies below a level" path={['sea']} first={() => ({ level: 0 })}>
    <Rows base={['sea']} rows={SEA_ROWS} owner="Sea" />
  </CheckRow>
</Group>
<AttenuationFields />

<style>
  .beside {
    display: grid;
    grid-template-columns: minmax(0, 2.15fr) minmax(0, 1fr);
    gap: var(--gap);
  }
  .plot {
    min-height: clamp(200px, 30vh, 340px);
    max-height: 420px;
  }
  .stale {
    opacity: 0.5;
  }
  .base {
    display: block;
    padding-right: 6px;
    overflow: hidden;
    text-align: right;
    white-space: nowrap;
  }
</style>

<script lang="ts">
  import type { FieldPath } from '../../../../core/model/input-error.ts';
  import { append, remove, type Change } from '../document/changes.ts';
  import { isRecord, listAt, valueAt } from '../document/raw.ts';
  import Choice from '../fields/Choice.svelte';
  import FileRow from '../fields/FileRow.svelte';
  import Hint from '../fields/Hint.svelte';
  import Icon from '../fields/Icon.svelte';
  import IconButton from '../fields/IconButton.svelte';
  import NumberInput from '../fields/NumberInput.svelte';
  import Rows from '../fields/Rows.svelte';
  import NumberTable from '../fields/NumberTable.svelte';
  import PlaceRow from '../fields/PlaceRow.svelte';
  import Row from '../fields/Row.svelte';
  import { FILE_AXES, pointColumns, single, type Column, type Option } from '../fields/specs.ts';
  import TextInput from '../fields/TextInput.svelte';
  import { brief, rounded, roundStep, snap } from '../numbers.ts';
  import { inUnitsOf, isInDegrees } from '../places.ts';
  import { getSession } from '../session.svelte.ts';

  const KINDS = [
    { key: 'level', label: 'Level' },
    { key: 'hills', label: 'Hills' },
    { key: 'grid', label: 'Grid…' },
  ];
  const HILL_COLUMNS: Column[] = [
    { path: ['height'], caption: 'Height', unit: 'm' },
    { path: ['width'], caption: 'Width σ', unit: 'm' },
  ];
  const FILE_ROWS = [
    single('Scale', 'scale', '', { blank: 'as it says', hint: 'To z in metres: −1000 for depths in km' }),
    single('Gaps at z', 'fill', 'm', { blank: 'as nearby' }),
  ];

  interface Props {
    label: string;
    path: FieldPath;
    /** About where the surface lies, so that it stays there when its kind changes. */
    z: number;
    replace: (surface: unknown) => Change;
    /** Another way to give it, which holds while there is no surface. Without one it is then level at 0. */
    instead?: Option & { choose: () => Change };
  }
  let { label, path, z, replace, instead }: Props = $props();
  const session = getSession();

  const surface = $derived(valueAt(session.data, path));
  const kind = $derived.by(() => {
    if (isRecord(surface)) return 'file' in surface || 'heights' in surface ? 'grid' : 'hills';
    return surface === undefined && instead ? instead.key : 'level';
  });
  const heights = $derived(listAt(session.analysis.model, [...path, 'heights']));

  function newHill(): object {
    const { x, y } = session.frame;
    const size = Math.min(x[1] - x[0], y[1] - y[0]);
    const [east, north] = [x, y].map(([low, high]) => snap((low + high) / 2, roundStep(size / 100)));
    return inUnitsOf(session.frame, { x: east, y: north, height: rounded(size / 40, 1), width: rounded(size / 8, 1) });
  }

  function pickGrid(): void {
    void session.attachFile((file) => replace({ file }));
  }

  function onchoose(key: string): void {
    if (key === instead?.key) session.edit(instead.choose());
    else if (key === 'grid') pickGrid();
    else session.edit(replace(key === 'level' ? z : { base: z, hills: [newHill()] }));
  }

  function describeGrid(): string {
    const [x, y] = ['x', 'y'].map((axis) =>
      listAt(session.analysis.model, [...path, axis])
        .map((edge) => brief(Number(edge), 8))
        .join(' to '),
    );
    const rows = heights as number[][];
    const lowest = rows.reduce((least, row) => row.reduce((a, b) => Math.min(a, b), least), Infinity);
    const highest = rows.reduce((most, row) => row.reduce((a, b) => Math.max(a, b), most), -Infinity);
    return `${rows[0].length} × ${rows.length} heights: x ${x} m, y ${y} m, z ${brief(lowest, 5)} to ${brief(highest, 5)} m (up).`;
  }
  const gridSummary = $derived(heights.length ? describeGrid() : 'GeoTIFF, netCDF, ESRI ASCII, or rows of x, y and z.');
</script>

<Row {label} paths={[path]}>
  <Choice {label} options={instead ? [instead, ...KINDS] : KINDS} value={kind} {onchoose} />
  {#if kind === 'level'}
    <NumberInput {path} label="{label} z" caption="z" unit="m" blank={instead ? undefined : '0'} />
  {:else if kind === 'hills'}
    <NumberInput path={[...path, 'base']} label="{label} plain z" caption="plain z" unit="m" blank="0" />
  {/if}
</Row>
{#if kind === 'hills'}
  <div>
    <NumberTable
      path={[...path, 'hills']}
      noun="{label} hill"
      columns={(hill) => [...pointColumns(isInDegrees(hill)), ...HILL_COLUMNS]}
    >
      {#snippet trailing(index: number)}
        <IconButton
          icon="remove"
          label="Remove {label.toLowerCase()} hill {index + 1}"
          onclick={() => session.edit(remove([...path, 'hills'], [index]))}
        />
      {/snippet}
    </NumberTable>
    <button class="quiet" onclick={() => session.edit(append([...path, 'hills'], [newHill()]))}>
      <Icon name="add" />Add a hill
    </button>
  </div>
{:else if kind === 'grid'}
  {#if isRecord(surface) && 'file' in surface}
    <FileRow path={[...path, 'file']} />
    <Rows base={path} rows={session.frame.projection ? [...FILE_AXES, ...FILE_ROWS] : FILE_ROWS} />
    {#if /\.(?:nc4?|grd)$/i.test(String(surface.file))}
      <Row label="Variable" paths={[[...path, 'variable']]} hint="If it holds several grids">
        <TextInput path={[...path, 'variable']} label="{label} variable" blank="" />
      </Row>
    {/if}
  {:else}
    <PlaceRow label="Grid" {path} form="area" />
    <Row label="Heights"><button onclick={pickGrid}>Replace from a file…</button></Row>
  {/if}
  <Row label=""><Hint>{gridSummary}</Hint></Row>
{/if}

<style>
  div {
    padding-left: 72px;
  }
</style>

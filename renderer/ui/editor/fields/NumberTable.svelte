<script lang="ts">
  import type { Snippet } from 'svelte';
  import { namesFile } from '../../../../core/formats/raw-model.ts';
  import type { FieldPath } from '../../../../core/model/input-error.ts';
  import { listAt } from '../document/raw.ts';
  import { getSession } from '../session.svelte.ts';
  import Notices from './Notices.svelte';
  import NumberInput from './NumberInput.svelte';
  import type { Column } from './specs.ts';

  interface Props {
    path: FieldPath;
    /** What one row is, for the names of its fields. */
    noun: string;
    /** Those of the first row give the headings. A row whose own differ says so in its fields. */
    columns: (row: unknown) => readonly Column[];
    /** Cells before and after the numbers. */
    leading?: { headings: readonly Omit<Column, 'path'>[]; cells: Snippet<[number]> };
    trailing?: Snippet<[number]>;
    selected?: number;
    onselect?: (index: number) => void;
  }
  let { path, noun, columns, leading, trailing, selected, onselect }: Props = $props();
  const session = getSession();
  const rows = $derived(listAt(session.data, path));
  const usual = $derived(columns(rows[0]));
  const headings = $derived([...(leading?.headings ?? []), ...usual]);
</script>

<table aria-label="{noun}s">
  <thead>
    <tr>
      <th class="number">#</th>
      {#each headings as { caption, unit }, index (index)}
        <th class={{ words: unit === undefined }}>{caption}<small>{unit || '\u00a0'}</small></th>
      {/each}
      {#if trailing}<td class="trailing"></td>{/if}
    </tr>
  </thead>
  <tbody>
    {#each rows as row, index (index)}
      <tr
        class={{ selected: index === selected }}
        onfocusin={() => onselect?.(index)}
        onpointerdown={() => onselect?.(index)}
      >
        <th scope="row" class="number">{index + 1}</th>
        {#if namesFile(row)}<td colspan={headings.length} class="muted">From {row.file}</td>{:else}
          {@render leading?.cells(index)}
          {#each columns(row) as column, place (column.caption)}
            <td>
              <NumberInput
                {...column}
                path={[...path, index, ...column.path]}
                label="{noun} {index + 1} {column.caption}"
                bare={column.caption === usual[place].caption}
              />
            </td>
          {/each}
        {/if}
        {#if trailing}<td>{@render trailing(index)}</td>{/if}
      </tr>
      <tr class="notices">
        <td></td>
        <td colspan={headings.length}><Notices paths={[[...path, index]]} /></td>
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    width: 100%;
    border-collapse: collapse;
    table-layout: fixed;
  }
  th {
    padding: 0 7px 2px 0;
    color: var(--text-muted);
    font-size: var(--text-small);
    font-weight: 600;
    line-height: 1.2;
    text-align: right;
    white-space: nowrap;
  }
  small {
    display: block;
    font-size: inherit;
    font-weight: 400;
  }
  .words {
    width: 23%;
    padding-left: 9px;
    text-align: left;
  }
  .number {
    width: 22px;
    padding: 0;
    text-align: center;
  }
  thead .number {
    vertical-align: top;
  }
  .trailing {
    width: 30px;
  }
  tbody :global(td) {
    padding: 2px;
  }
  .notices td {
    padding-block: 0;
  }
  .selected {
    background: var(--selection);
  }
</style>

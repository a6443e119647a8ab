<script lang="ts">
  import type { FieldPath } from '../../../../core/model/input-error.ts';
  import ChoiceRow from './ChoiceRow.svelte';
  import NumberInput from './NumberInput.svelte';
  import Row from './Row.svelte';
  import Slider from './Slider.svelte';
  import type { NumberRow, RowSpec } from './specs.ts';

  /** `owner` goes before the fields' names, where a screen may show the same rows twice. */
  let { base, rows, owner = '' }: { base: FieldPath; rows: readonly RowSpec[]; owner?: string } = $props();

  /** The two numbers of a range share its messages. */
  function fieldsOf({ numbers }: NumberRow): FieldPath[] {
    return [...new Set(numbers.map(({ path }) => path.at(0)))].map((key) =>
      key === undefined ? base : [...base, key],
    );
  }
</script>

{#each rows as row (row.label + ('key' in row ? row.key : row.numbers[0].path.join()))}
  {#if 'key' in row}
    <ChoiceRow {...row} path={[...base, row.key]} />
  {:else}
    <Row label={row.label} hint={row.hint} paths={fieldsOf(row)}>
      {#each row.numbers as number, index (index)}
        {const path = $derived([...base, ...number.path])}
        {const label = $derived([owner, row.label || rows[0].label, number.caption].filter(Boolean).join(' '))}
        <NumberInput {...number} {path} {label} />
        {#if number.slider}<Slider {path} {label} range={number.slider} />{/if}
      {/each}
    </Row>
  {/if}
{/each}

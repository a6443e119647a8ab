<script lang="ts">
  import type { FieldPath } from '../../../../core/model/input-error.ts';
  import NumberInput from './NumberInput.svelte';
  import Row from './Row.svelte';
  import Slider from './Slider.svelte';
  import type { RowSpec } from './specs.ts';

  let { base, rows }: { base: FieldPath; rows: readonly RowSpec[] } = $props();

  /** The two numbers of a range share its messages. */
  function fieldsOf({ numbers }: RowSpec): FieldPath[] {
    return [...new Set(numbers.map(({ path }) => path[0]))].map((key) => [...base, key]);
  }
</script>

{#each rows as row (row.label + row.numbers[0].path.join())}
  <Row label={row.label} hint={row.hint} paths={fieldsOf(row)}>
    {#each row.numbers as number, index (index)}
      {const path = $derived([...base, ...number.path])}
      {const label = $derived([row.label || rows[0].label, number.caption].filter(Boolean).join(' '))}
      <NumberInput {...number} {path} {label} />
      {#if number.slider}<Slider {path} {label} range={number.slider} />{/if}
    {/each}
  </Row>
{/each}

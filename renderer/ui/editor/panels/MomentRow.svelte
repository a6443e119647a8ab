<script lang="ts">
  import type { FieldPath } from '../../../../core/model/input-error.ts';
  import { momentMagnitude, momentOfMagnitude } from '../../../../core/model/sources.ts';
  import { choose } from '../document/changes.ts';
  import { numberAt, valueAt } from '../document/raw.ts';
  import Hint from '../fields/Hint.svelte';
  import NumberInput from '../fields/NumberInput.svelte';
  import Row from '../fields/Row.svelte';
  import Select from '../fields/Select.svelte';
  import { brief, rounded } from '../numbers.ts';
  import { getSession } from '../session.svelte.ts';

  const MEASURES = [
    { key: 'magnitude', label: 'Magnitude', unit: 'Mw', step: 0.1, usual: 4 },
    { key: 'moment', label: 'Moment', unit: 'N·m', step: undefined, usual: 1e15 },
    { key: 'slip', label: 'Slip', unit: 'm', step: undefined, usual: 1 },
  ];

  interface Props {
    /** That of the mechanism, or of a fault, which `slips`. */
    path: FieldPath;
    slips: boolean;
    /** A fault's, once the model is valid. */
    size?: { readonly moment: number; readonly slip: number };
  }
  /** The size of a source, by any measure. */
  let { path, slips, size }: Props = $props();
  const session = getSession();
  const measures = $derived(MEASURES.slice(0, slips ? 3 : 2));
  const measure = $derived(
    measures.find(({ key }) => valueAt(session.data, [...path, key]) !== undefined) ?? MEASURES[0],
  );

  function measureBy(key: string): void {
    const given = numberAt(session.data, [...path, measure.key]) ?? NaN;
    const moment = { magnitude: momentOfMagnitude(given), moment: given }[measure.key] ?? size?.moment ?? NaN;
    const value = { magnitude: momentMagnitude(moment), moment }[key] ?? size?.slip ?? NaN;
    const usual = MEASURES.find((other) => other.key === key)?.usual;
    session.edit(choose(path, key, Number.isFinite(value) ? rounded(value, 5) : usual, [measure.key]));
  }
</script>

<Row label="Size" paths={measures.map(({ key }) => [...path, key])}>
  <NumberInput path={[...path, measure.key]} label={measure.label} unit={measure.unit} step={measure.step} />
  <Select label="Size given as" options={measures} value={measure.key} onchoose={measureBy} />
</Row>
{#if size}
  <Row label="">
    <Hint>Mw {momentMagnitude(size.moment).toFixed(2)}, with about {brief(rounded(size.slip, 2))} m of slip</Hint>
  </Row>
{/if}

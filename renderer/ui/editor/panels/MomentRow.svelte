<script lang="ts">
  import type { FieldPath } from '../../../../core/model/input-error.ts';
  import { momentMagnitude, momentOfMagnitude } from '../../../../core/model/sources.ts';
  import { choose } from '../document/changes.ts';
  import { numberAt, valueAt } from '../document/raw.ts';
  import NumberInput from '../fields/NumberInput.svelte';
  import Row from '../fields/Row.svelte';
  import Select from '../fields/Select.svelte';
  import { rounded } from '../numbers.ts';
  import { getSession } from '../session.svelte.ts';

  const MEASURES = [
    { key: 'magnitude', label: 'Magnitude', unit: 'Mw', step: 0.1, usual: 4 },
    { key: 'moment', label: 'Moment', unit: 'N·m', step: undefined, usual: 1e15 },
    { key: 'slip', label: 'Slip', unit: 'm', step: undefined, usual: 1 },
  ];
  const CONVERSIONS: Record<string, ((value: number) => number) | undefined> = {
    'magnitude moment': momentOfMagnitude,
    'moment magnitude': momentMagnitude,
  };

  /** The size of a fault's slip, by any measure. `path` is that of the mechanism, or of a fault, which `slips`. */
  let { path, slips }: { path: FieldPath; slips: boolean } = $props();
  const session = getSession();
  const measures = $derived(MEASURES.slice(0, slips ? 3 : 2));
  const measure = $derived(
    measures.find(({ key }) => valueAt(session.data, [...path, key]) !== undefined) ?? MEASURES[0],
  );

  function measureBy(key: string): void {
    const value = CONVERSIONS[`${measure.key} ${key}`]?.(numberAt(session.data, [...path, measure.key]) ?? NaN) ?? NaN;
    const usual = MEASURES.find((other) => other.key === key)?.usual;
    session.edit(choose(path, key, Number.isFinite(value) ? rounded(value, 5) : usual, [measure.key]));
  }
</script>

<Row label="Size" paths={measures.map(({ key }) => [...path, key])}>
  <NumberInput path={[...path, measure.key]} label={measure.label} unit={measure.unit} step={measure.step} />
  <Select label="Size given as" options={measures} value={measure.key} onchoose={measureBy} />
</Row>

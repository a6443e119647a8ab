<script lang="ts">
  import type { FieldPath } from '../../../../core/model/input-error.ts';
  import { momentMagnitude, momentOfMagnitude } from '../../../../core/model/sources.ts';
  import { choose } from '../document/changes.ts';
  import { numberAt, valueAt } from '../document/raw.ts';
  import Choice from '../fields/Choice.svelte';
  import NumberInput from '../fields/NumberInput.svelte';
  import Row from '../fields/Row.svelte';
  import { rounded } from '../numbers.ts';
  import { getSession } from '../session.svelte.ts';

  const MEASURES = [
    { key: 'magnitude', label: 'Magnitude', unit: 'Mw', step: 0.1, fromOther: momentMagnitude, usual: 4 },
    { key: 'moment', label: 'Moment', unit: 'N·m', step: undefined, fromOther: momentOfMagnitude, usual: 1e15 },
  ];

  /** The size of a fault's slip, by either measure. `path` is that of the mechanism. */
  let { path }: { path: FieldPath } = $props();
  const session = getSession();
  const measure = $derived(MEASURES[valueAt(session.data, [...path, 'moment']) === undefined ? 0 : 1]);

  function swap(): void {
    const [{ key, fromOther, usual }] = MEASURES.filter((other) => other !== measure);
    const value = fromOther(numberAt(session.data, [...path, measure.key]) ?? NaN);
    session.edit(choose(path, key, Number.isFinite(value) ? rounded(value, 5) : usual, [measure.key]));
  }
</script>

<Row label="Size" paths={MEASURES.map(({ key }) => [...path, key])}>
  <NumberInput path={[...path, measure.key]} label={measure.label} unit={measure.unit} step={measure.step} />
  <Choice label="Size given as" options={MEASURES} value={measure.key} onchoose={swap} />
</Row>

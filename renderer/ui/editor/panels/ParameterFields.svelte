<script lang="ts">
  import type { FieldPath } from '../../../../core/model/input-error.ts';
  import { set } from '../document/changes.ts';
  import { listAt, numberAt, textAt, valueAt } from '../document/raw.ts';
  import Choice from '../fields/Choice.svelte';
  import Hint from '../fields/Hint.svelte';
  import NumberList from '../fields/NumberList.svelte';
  import Row from '../fields/Row.svelte';
  import Rows from '../fields/Rows.svelte';
  import { choice, optionsOf, several, single, UNSET } from '../fields/specs.ts';
  import TextInput from '../fields/TextInput.svelte';
  import { numbersIn, rangeAround } from '../kinds/sweep-entries.ts';
  import { getSession } from '../session.svelte.ts';

  const FORMS = optionsOf({ range: 'A range', list: 'A list' });
  const ENDS = several('Range', { from: 'from', to: 'to' }, '');
  const BY_COUNT = [
    ENDS,
    single('Count', 'count', '', { step: 1, hint: 'With both ends' }),
    choice('Spacing', 'scale', { [UNSET]: 'Even steps', log: 'Even ratios' }, UNSET),
  ];
  const BY_STEP = [ENDS, single('Step', 'step', '')];

  let { path }: { path: FieldPath } = $props();
  const session = getSession();
  const id = $props.id();
  const entry = $derived(valueAt(session.data, path));
  const parameter = $derived(valueAt(entry, ['parameter']));
  const isList = $derived(valueAt(entry, ['values']) !== undefined);
  const numbers = $derived(new Map(numbersIn(session.data)));
  const written = $derived(numbers.get(textAt(entry, ['parameter'])));

  function become(form: string): void {
    const { from, to, count } = rangeAround(written ?? numberAt(entry, ['values', 0]) ?? 1);
    const values = [numberAt(entry, ['from']) ?? from, numberAt(entry, ['to']) ?? to];
    session.edit(set(path, form === 'list' ? { parameter, values } : { parameter, from, to, count }));
  }
</script>

<Row label="Path" paths={[[...path, 'parameter']]} hint={written === undefined ? undefined : `${written} as written`}>
  {#if Array.isArray(parameter)}
    <Hint>{parameter.join(', ')}. Change these in the YAML view.</Hint>
  {:else}
    <TextInput path={[...path, 'parameter']} label="Path of the parameter" list={id} />
    <datalist {id}>
      {#each numbers.keys() as known (known)}<option value={known}></option>{/each}
    </datalist>
  {/if}
</Row>
<Row label="Takes"><Choice label="Takes" options={FORMS} value={isList ? 'list' : 'range'} onchoose={become} /></Row>
{#if !isList}
  <Rows base={path} rows={valueAt(entry, ['step']) === undefined ? BY_COUNT : BY_STEP} />
{:else}
  <Row label="Values" paths={[[...path, 'values']]}>
    {#if listAt(entry, ['values']).every((value) => typeof value === 'number')}
      <NumberList path={[...path, 'values']} label="Values" />
    {:else}
      <Hint>These are not all numbers. Change them in the YAML view.</Hint>
    {/if}
  </Row>
{/if}

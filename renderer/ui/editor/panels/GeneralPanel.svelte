<script lang="ts">
  import { STATION_QUANTITIES } from '../../../../core/model/schema.ts';
  import { set } from '../document/changes.ts';
  import { listAt, valueAt } from '../document/raw.ts';
  import ChoiceRow from '../fields/ChoiceRow.svelte';
  import Group from '../fields/Group.svelte';
  import NumberRows from '../fields/NumberRows.svelte';
  import Row from '../fields/Row.svelte';
  import { pair, single } from '../fields/specs.ts';
  import TextInput from '../fields/TextInput.svelte';
  import { getSession } from '../session.svelte.ts';

  const DOMAIN = [
    pair('x', 'x', ['west', 'east'], 'm'),
    pair('y', 'y', ['south', 'north'], 'm'),
    single('Depth', 'depth', 'm', { hint: 'Of the flat floor, below z = 0' }),
    single('UTM zone', 'utmZone', '', { blank: 'none', step: 1, hint: 'If x and y are UTM metres; negative is south' }),
  ];
  const WAVES = [
    single('Frequency', 'frequency', 'Hz', { hint: 'The highest that the mesh must carry' }),
    single('Duration', 'duration', 's', { hint: 'The length of the traces' }),
  ];
  const ACCURACIES = [
    { key: 'draft', label: 'Draft' },
    { key: 'standard', label: 'Standard' },
    { key: 'fine', label: 'Fine' },
  ];

  const session = getSession();
  const recorded = $derived(
    valueAt(session.data, ['record']) === undefined ? ['velocity'] : listAt(session.data, ['record']),
  );

  function toggle(quantity: string): void {
    session.edit(
      set(
        ['record'],
        STATION_QUANTITIES.filter((other) => recorded.includes(other) !== (other === quantity)),
      ),
    );
  }
</script>

<Group title="Model">
  <Row label="Name" paths={[['name']]}><TextInput path={['name']} label="Model name" blank="Untitled" /></Row>
  <Row label="Description" paths={[['description']]}>
    <TextInput path={['description']} label="Description" blank="" lines={2} />
  </Row>
</Group>
<Group title="Domain" path={['domain']}><NumberRows base={['domain']} rows={DOMAIN} /></Group>
<Group title="Waves">
  <NumberRows base={[]} rows={WAVES} />
  <ChoiceRow
    label="Accuracy"
    path={['accuracy']}
    options={ACCURACIES}
    usual="standard"
    hint="Standard: about 2 % at the farthest receiver"
  />
  <Row label="Record" paths={[['record']]}>
    {#each STATION_QUANTITIES as quantity (quantity)}
      <label>
        <input
          type="checkbox"
          data-field="record"
          checked={recorded.includes(quantity)}
          onchange={() => toggle(quantity)}
        />
        {quantity}
      </label>
    {/each}
  </Row>
</Group>

<style>
  label {
    display: flex;
    align-items: center;
    gap: 5px;
    margin-right: var(--gap);
    text-transform: capitalize;
  }
</style>

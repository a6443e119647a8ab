<script lang="ts">
  import Group from '../fields/Group.svelte';
  import RecordRow from '../fields/RecordRow.svelte';
  import Row from '../fields/Row.svelte';
  import Rows from '../fields/Rows.svelte';
  import { choice, single } from '../fields/specs.ts';
  import TextInput from '../fields/TextInput.svelte';
  import DomainFields from './DomainFields.svelte';
  import SolveFields from './SolveFields.svelte';

  const WAVES = [
    single('Frequency', 'frequency', 'Hz', { hint: 'The highest that the mesh must carry' }),
    single('Duration', 'duration', 's', { hint: 'The length of the traces' }),
    choice(
      'Accuracy',
      'accuracy',
      { draft: 'Draft', standard: 'Standard', fine: 'Fine' },
      'standard',
      'Within 10, 2 or 0.5 % at the farthest receiver',
    ),
  ];
</script>

<Group title="Model">
  <Row label="Name" paths={[['name']]}><TextInput path={['name']} label="Model name" blank="Untitled" /></Row>
  <Row label="Description" paths={[['description']]}>
    <TextInput path={['description']} label="Description" blank="" lines={2} />
  </Row>
</Group>
<DomainFields />
<Group title="Waves">
  <Rows base={[]} rows={WAVES} />
  <Row label="Origin time" paths={[['originTime']]}>
    <TextInput path={['originTime']} label="Origin time (UTC)" blank="1970-01-01T00:00:00Z" />
  </Row>
  <RecordRow path={['record']} usual={['velocity']} />
</Group>
<SolveFields />

<script lang="ts">
  import type { Volume } from '../../../../core/model/schema.ts';
  import { rangeOf } from '../../../../core/model/volume.ts';
  import { append } from '../document/changes.ts';
  import { listAt } from '../document/raw.ts';
  import AddButton from '../fields/AddButton.svelte';
  import FileRow from '../fields/FileRow.svelte';
  import Group from '../fields/Group.svelte';
  import Hint from '../fields/Hint.svelte';
  import RemoveButton from '../fields/RemoveButton.svelte';
  import Row from '../fields/Row.svelte';
  import Rows from '../fields/Rows.svelte';
  import { choice, single, UNSET } from '../fields/specs.ts';
  import TextInput from '../fields/TextInput.svelte';
  import { brief } from '../numbers.ts';
  import { getSession } from '../session.svelte.ts';

  const ROWS = [
    choice('Map axes', 'coordinates', { [UNSET]: 'As it says', metres: 'Metres', degrees: 'Degrees' }, UNSET),
    choice('Third axis', 'vertical', { [UNSET]: 'As it says', z: 'z', depth: 'Depth' }, UNSET),
    single('Datum', 'datum', 'm', { blank: 'the ground', hint: 'The z from which its depths count' }),
  ];

  const session = getSession();

  function describe(data: Volume['data']): string {
    if (!data) return '';
    const speeds = rangeOf(data.vs).map((vs) => brief(vs, 4));
    return `${data.axes.map(({ length }) => length).join(' × ')} nodes; vs from ${speeds.join(' to ')} m/s${data.qs ? '; with Q' : ''}.`;
  }

  function add(): void {
    void session.attachFile((file) => append(['volumes'], [{ name: file.replace(/\.[^.]*$/, ''), file }]));
  }
</script>

<Group title="Gridded models" path={['volumes']}>
  {#snippet actions()}<AddButton label="Gridded model" onclick={add} />{/snippet}
  {#each listAt(session.data, ['volumes']).keys() as index (index)}
    {const path = $derived(['volumes', index])}
    <Row label="Name" paths={[path]}>
      <TextInput path={[...path, 'name']} label="Gridded model {index + 1} name" />
      <RemoveButton path={['volumes']} {index} noun="gridded model" />
    </Row>
    <FileRow path={[...path, 'file']} />
    <Rows base={path} rows={ROWS} />
    <Row label=""><Hint>{describe(session.analysis.model?.volumes?.at(index)?.data)}</Hint></Row>
  {/each}
  <Hint>
    Rows of x, y, z, vp, vs and rho, or SPECFEM3D’s xyz file. A layer or a body takes one under “Values from”.
  </Hint>
</Group>

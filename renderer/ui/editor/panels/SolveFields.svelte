<script lang="ts">
  import { USUAL_LOOK } from '../../answers/choices.svelte.ts';
  import { numberAt } from '../document/raw.ts';
  import CheckRow from '../fields/CheckRow.svelte';
  import Group from '../fields/Group.svelte';
  import NumberList from '../fields/NumberList.svelte';
  import Row from '../fields/Row.svelte';
  import Rows from '../fields/Rows.svelte';
  import { several, single } from '../fields/specs.ts';
  import { rounded } from '../numbers.ts';
  import { getSession } from '../session.svelte.ts';

  const REFINEMENT = [
    single('Refinement', 'refinement', '', { blank: '1', hint: 'Divides the sizes of its elements' }),
  ];
  const LOOK = [
    several('Looks', { azimuth: 'azimuth', incidence: 'incidence' }, '°', { step: 1 }),
    single('Wavelength', 'wavelength', 'cm', { scale: 0.01, blank: '5.55', hint: 'A fringe is half of it' }),
  ];
  const FREQUENCIES = ['harmonic', 'frequencies'];

  const session = getSession();
  const someFrequencies = (): number[] =>
    [0.25, 0.5, 0.75, 1].map((share) => rounded(share * (numberAt(session.data, ['frequency']) ?? 1), 12));
</script>

<Group title="Permanent displacement" path={['static']}>
  <Rows base={['static']} rows={REFINEMENT} owner="Static" />
  <CheckRow label="Radar" caption="Give its line of sight" path={['static', 'look']} first={() => USUAL_LOOK}>
    <Rows base={['static', 'look']} rows={LOOK} owner="Radar" />
  </CheckRow>
</Group>
<Group title="Steady response" path={['harmonic']}>
  <CheckRow
    label="Frequencies"
    caption="Choose them, in place of eight evenly spaced"
    path={FREQUENCIES}
    first={someFrequencies}
  >
    <Row label="" hint="Hz"><NumberList path={FREQUENCIES} label="Frequencies of the steady response" /></Row>
  </CheckRow>
</Group>

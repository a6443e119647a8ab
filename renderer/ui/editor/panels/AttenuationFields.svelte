<script lang="ts">
  import { attenuationSettings, isLossy } from '../../../../core/model/attenuation.ts';
  import { set } from '../document/changes.ts';
  import { numberAt, textAt } from '../document/raw.ts';
  import CheckRow from '../fields/CheckRow.svelte';
  import Group from '../fields/Group.svelte';
  import Hint from '../fields/Hint.svelte';
  import Row from '../fields/Row.svelte';
  import Rows from '../fields/Rows.svelte';
  import Select from '../fields/Select.svelte';
  import { AUTO, optionsOf, several, single, tuple, withUsual } from '../fields/specs.ts';
  import { rounded } from '../numbers.ts';
  import QualityPlots from '../plots/QualityPlots.svelte';
  import { getSession } from '../session.svelte.ts';

  const FITS = optionsOf({
    flat: 'Flat Q',
    specfem: 'As SPECFEM3D',
    'specfem-unscaled': 'The same, unscaled',
    none: 'None: run as elastic',
  });
  const RULES = several('Without a Q', { 'Qs/vs': 'qsPerVs', 'Qp/Qs': 'qpPerQs' }, '', {
    blank: 'none',
    hint: 'vs in m/s',
  });
  const FIT = [
    single('Reference', 'reference', 'Hz', { ...AUTO, hint: 'The frequency at which the speeds hold' }),
    single('Solids', 'solids', '', { ...AUTO, step: 1, hint: 'More fit a wider band, and take more memory' }),
  ];

  const session = getSession();
  const model = $derived(session.good?.model);
  const settings = $derived(model && attenuationSettings(model));
  const fit = $derived(textAt(session.data, ['attenuation', 'fit']) || 'flat');
  const lossy = $derived(model !== undefined && isLossy(model));
</script>

<Group title="Attenuation" path={['attenuation']}>
  {#snippet actions()}<Hint>{lossy || fit === 'none' ? '' : 'Give a material a Q, or a rule for all'}</Hint>{/snippet}
  <Rows base={['attenuation']} rows={[RULES]} />
  {#if lossy || fit !== 'flat'}
    <Row label="Fit" paths={[['attenuation', 'fit']]}>
      <Select
        label="Fit to Q"
        path={['attenuation', 'fit']}
        options={FITS}
        value={fit}
        onchoose={(key) => session.edit(set(['attenuation', 'fit'], key))}
      />
    </Row>
    <Rows base={['attenuation']} rows={withUsual(FIT, (path) => numberAt(settings, path))} />
    <CheckRow
      label="Band"
      caption="Choose where Q is flat"
      path={['attenuation', 'band']}
      first={() => settings?.band.map((edge) => rounded(edge))}
    >
      <Rows base={['attenuation']} rows={[tuple('', 'band', ['from', 'to'], 'Hz')]} owner="Band" />
    </CheckRow>
  {/if}
  {#if model && lossy}<QualityPlots {model} stale={!session.analysis.model} />{/if}
</Group>

<script lang="ts">
  import { fitDomain } from '../../../../core/formats/import/fit-domain.ts';
  import { set } from '../document/changes.ts';
  import { ANCHOR_KEYS, anchorBy, switchDomainUnits } from '../document/domain-changes.ts';
  import { valueAt } from '../document/raw.ts';
  import Choice from '../fields/Choice.svelte';
  import Group from '../fields/Group.svelte';
  import Hint from '../fields/Hint.svelte';
  import PlaceRow from '../fields/PlaceRow.svelte';
  import Row from '../fields/Row.svelte';
  import Rows from '../fields/Rows.svelte';
  import { choice, optionsOf, single } from '../fields/specs.ts';
  import { brief } from '../numbers.ts';
  import { isInDegrees } from '../places.ts';
  import { getSession } from '../session.svelte.ts';

  const UNITS = optionsOf({ metres: 'Metres', degrees: 'Degrees' });
  const DEPTH = single('Depth', 'depth', 'm', { hint: 'Of the flat floor, below z = 0' });
  const ZONE = single('UTM zone', 'utmZone', '', { step: 1, hint: 'Negative is south' });

  const session = getSession();
  const { domain } = $derived(session.data);
  const { frame } = $derived(session);
  const isImported = $derived(valueAt(session.data, ['mesh', 'file']) !== undefined);
  const inDegrees = $derived(isInDegrees(domain));
  const anchor = $derived(ANCHOR_KEYS.find((key) => valueAt(domain, [key]) !== undefined) ?? 'none');
  const anchors = $derived(
    optionsOf({ none: inDegrees ? 'Its middle' : 'Nowhere', origin: 'An origin', utmZone: 'UTM' }),
  );
  const size = $derived([frame.x, frame.y].map(([low, high]) => brief((high - low) / 1000)).join(' × '));

  function fit(): void {
    session.edit(set(['domain'], fitDomain(session.data, session.document.files)));
  }
</script>

<Group title="Domain" path={['domain']}>
  {#snippet actions()}<Hint>{size} km{isImported ? ', from the imported mesh' : ''}</Hint>{#if !isImported}<button
        title="Fit the domain to the sources and stations, those in files included"
        onclick={fit}
      >
        Fit to sources and stations
      </button>{/if}{/snippet}
  {#if !isImported}
    <Row label="Given in">
      <Choice
        label="Domain given in"
        options={UNITS}
        value={inDegrees ? 'degrees' : 'metres'}
        onchoose={() => session.edit(switchDomainUnits(session.data, frame))}
      />
    </Row>
    <PlaceRow label="Domain" path={['domain']} form="area" switchable={false} />
    <Rows base={['domain']} rows={[DEPTH]} />
  {/if}
  <Row label="On the Earth" hint="From where x and y count">
    <Choice
      label="On the Earth"
      options={anchors}
      value={anchor}
      onchoose={(key) => session.edit(anchorBy(key, frame))}
    />
  </Row>
  {#if anchor === 'origin'}
    <PlaceRow label="Origin" path={['domain', 'origin']} form="point" switchable={false} />
  {:else if anchor === 'utmZone'}
    <Rows base={['domain']} rows={[ZONE]} />
  {/if}
  {#if frame.projection}
    {const usual = $derived(anchor === 'utmZone' ? 'grid' : 'geographic')}
    <Rows
      base={['domain']}
      rows={[choice('North', 'north', { geographic: 'True', grid: 'The y axis' }, usual, 'Of strikes and components')]}
    />
  {/if}
</Group>

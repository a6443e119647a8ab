<script lang="ts">
  import type { FieldPath } from '../../../../core/model/input-error.ts';
  import { append, remove } from '../document/changes.ts';
  import { listAt, valueAt } from '../document/raw.ts';
  import AddButton from '../fields/AddButton.svelte';
  import IconButton from '../fields/IconButton.svelte';
  import PlaceRow from '../fields/PlaceRow.svelte';
  import Row from '../fields/Row.svelte';
  import type { ItemKind } from '../kinds/item-kind.ts';
  import { getSession } from '../session.svelte.ts';

  /** The places of an item. Those that make a list, as a fibre's corners do, can be added and removed. */
  let { kind, path }: { kind: ItemKind; path: FieldPath } = $props();
  const session = getSession();
  const places = $derived(kind.places(valueAt(session.data, path)));
  const list = $derived(
    typeof places.at(0)?.path.at(-1) === 'number' ? [...path, ...places[0].path.slice(0, -1)] : undefined,
  );
</script>

{#each places as place, index (place.label)}
  <PlaceRow {...place} path={[...path, ...place.path]}>
    {#snippet trailing()}
      {#if list && places.length > 2}
        <IconButton
          icon="remove"
          label="Remove {place.label.toLowerCase()}"
          onclick={() => session.edit(remove(list, [index]))}
        />
      {/if}
    {/snippet}
  </PlaceRow>
{/each}
{#if list}
  <Row label="">
    <AddButton
      label="Corner"
      title="Add a corner on the last, to be dragged from there"
      onclick={() => session.edit(append(list, [{ ...(listAt(session.data, list).at(-1) as object) }]))}
    />
  </Row>
{/if}

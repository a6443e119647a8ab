<script lang="ts">
  import type { FieldPath } from '../../../../core/model/input-error.ts';
  import { STATION_QUANTITIES } from '../../../../core/model/schema.ts';
  import { set } from '../document/changes.ts';
  import { listAt, valueAt } from '../document/raw.ts';
  import { keyOf } from '../findings.ts';
  import { getSession } from '../session.svelte.ts';
  import Row from './Row.svelte';

  /** `usual` is what is recorded while the list is absent, and the list is dropped whenever it says just that. */
  let { path, usual }: { path: FieldPath; usual: readonly unknown[] } = $props();
  const session = getSession();
  const recorded = $derived(valueAt(session.data, path) === undefined ? usual : listAt(session.data, path));

  function toggle(quantity: string): void {
    const list = STATION_QUANTITIES.filter((other) => recorded.includes(other) !== (other === quantity));
    session.edit(set(path, path.length > 1 && list.join() === usual.join() ? undefined : list));
  }
</script>

<Row label="Record" paths={[path]}>
  <div>
    {#each STATION_QUANTITIES as quantity (quantity)}
      <label>
        <input
          type="checkbox"
          data-field={keyOf(path)}
          checked={recorded.includes(quantity)}
          onchange={() => toggle(quantity)}
        />
        {quantity}
      </label>
    {/each}
  </div>
</Row>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(3, 120px);
    grid-auto-rows: var(--control-height);
  }
  label {
    display: flex;
    align-items: center;
    gap: 5px;
    text-transform: capitalize;
  }
</style>

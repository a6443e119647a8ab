<script lang="ts">
  import { append, drop } from '../document/changes.ts';
  import { listAt, textAt } from '../document/raw.ts';
  import Group from '../fields/Group.svelte';
  import Hint from '../fields/Hint.svelte';
  import Icon from '../fields/Icon.svelte';
  import IconButton from '../fields/IconButton.svelte';
  import { getSession } from '../session.svelte.ts';

  const session = getSession();
  const recordings = $derived(listAt(session.data, ['recordings']));
</script>

<Group title="Recordings" path={['recordings']}>
  {#snippet actions()}
    <button class="quiet" onclick={() => session.attachFile((file) => append(['recordings'], [{ file }]))}>
      <Icon name="add" />Add a file…
    </button>
  {/snippet}
  {#if recordings.length === 0}
    <Hint>Drop miniSEED or SAC files on the window, with their StationXML, to lay them over the synthetics.</Hint>
  {/if}
  <ul aria-label="Recordings">
    {#each recordings as recording, index (index)}
      {const name = $derived(textAt(recording, ['file']))}
      <li>
        <span>{name}</span>
        <IconButton icon="remove" label="Remove {name}" onclick={() => session.edit(drop(['recordings'], index))} />
      </li>
    {/each}
  </ul>
</Group>

<style>
  ul {
    max-height: 140px;
    margin: 0;
    padding: 0;
    overflow-y: auto;
  }
  li {
    display: flex;
    align-items: center;
    justify-content: space-between;
    overflow-wrap: anywhere;
  }
</style>

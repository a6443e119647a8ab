<script lang="ts">
  import type { FieldPath } from '../../../../core/model/input-error.ts';
  import { drop } from '../document/changes.ts';
  import { getSession } from '../session.svelte.ts';
  import IconButton from './IconButton.svelte';

  /** Removes one item of a list that a model can do without. */
  let { path, index, noun }: { path: FieldPath; index: number; noun: string } = $props();
  const session = getSession();
</script>

<IconButton icon="remove" label="Remove {noun} {index + 1}" onclick={() => session.edit(drop(path, index))} />

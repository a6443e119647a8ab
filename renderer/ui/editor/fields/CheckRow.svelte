<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { FieldPath } from '../../../../core/model/input-error.ts';
  import { set } from '../document/changes.ts';
  import { valueAt } from '../document/raw.ts';
  import { keyOf } from '../findings.ts';
  import { getSession } from '../session.svelte.ts';
  import Row from './Row.svelte';

  interface Props {
    label: string;
    caption: string;
    path: FieldPath;
    /** The value that the key takes when it is ticked. */
    first: () => unknown;
    children: Snippet;
  }
  /** A part that a model may leave out, with its own rows while it is there. */
  let { label, caption, path, first, children }: Props = $props();
  const session = getSession();
  const present = $derived(valueAt(session.data, path) !== undefined);
</script>

<Row {label} paths={[path]}>
  <label>
    <input
      type="checkbox"
      data-field={keyOf(path)}
      checked={present}
      onchange={() => session.edit(set(path, present ? undefined : first()))}
    />
    {caption}
  </label>
</Row>
{#if present}{@render children()}{/if}

<style>
  label {
    display: flex;
    align-items: center;
    gap: 5px;
  }
</style>

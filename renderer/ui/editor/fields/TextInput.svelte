<script lang="ts">
  import type { FieldPath } from '../../../../core/model/input-error.ts';
  import { set } from '../document/changes.ts';
  import { textAt } from '../document/raw.ts';
  import { keyOf } from '../findings.ts';
  import { getSession } from '../session.svelte.ts';

  interface Props {
    path: FieldPath;
    label: string;
    /** What leaving it empty means. Without this the key stays, empty, for the model's checks to speak of. */
    blank?: string;
    lines?: number;
    /** The id of its suggestions. */
    list?: string;
  }
  let { path, label, blank, lines = 1, list }: Props = $props();
  const session = getSession();
  let gesture = Symbol();

  const attributes = $derived({
    'aria-label': label,
    'aria-invalid': session.severityAt(path) === 'error',
    'data-field': keyOf(path),
    placeholder: blank,
    spellcheck: false,
    value: textAt(session.data, path),
    oninput: ({ currentTarget: { value } }: { currentTarget: { value: string } }) =>
      session.edit(set(path, value || blank === undefined ? value : undefined), gesture),
    onfocus: () => (gesture = Symbol()),
    onkeydown: (event: KeyboardEvent) => event.key === 'Escape' && session.abandon(gesture),
  });
</script>

{#if lines > 1}<textarea rows={lines} {...attributes}></textarea>{:else}<input {list} {...attributes} />{/if}

<style>
  input,
  textarea {
    flex: 1;
    width: 100%;
    min-width: 0;
    text-overflow: ellipsis;
  }
  textarea {
    padding-block: 3px;
    resize: vertical;
  }
</style>

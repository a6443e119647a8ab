<script lang="ts">
  import type { FieldPath } from '../../../../core/model/input-error.ts';
  import { set } from '../document/changes.ts';
  import { listAt } from '../document/raw.ts';
  import { keyOf } from '../findings.ts';
  import { readTyped } from '../numbers.ts';
  import { getSession } from '../session.svelte.ts';

  let { path, label }: { path: FieldPath; label: string } = $props();
  const session = getSession();
  /** As in a field for one number, but a list with a slip in it is kept on screen to be mended. */
  let draft = $state.raw<{ text: string; revision: number }>();
  let whole = $state(true);
  let gesture = Symbol();
  const typed = $derived(draft?.revision === session.revision ? draft.text : undefined);

  function type(text: string): void {
    draft = { text, revision: session.revision };
    // A bare comma may be a decimal one, so only a comma and a space part two numbers.
    const words = text.split(/[,;]?\s+|[,;]$/).filter(Boolean);
    const read = words.map(readTyped);
    const values = read.flatMap((word) => (word.state === 'number' ? [word.value] : []));
    const wrong = words.find((_, index) => read[index].state === 'wrong');
    const remedy = 'Use a point for decimals, and spaces or new lines between values.';
    session.typing = wrong
      ? { field: path, severity: 'error', message: `“${wrong}” is not a number.`, remedy }
      : undefined;
    whole = values.length === words.length;
    if (whole) session.edit(set(path, values), gesture);
  }

  $effect(() => () => (session.typing = undefined));
</script>

<textarea
  rows="2"
  spellcheck="false"
  aria-label={label}
  aria-invalid={typed !== undefined && !whole}
  data-field={keyOf(path)}
  value={typed ?? listAt(session.data, path).join(' ')}
  oninput={(event) => type(event.currentTarget.value)}
  onfocus={() => (gesture = Symbol())}
  onblur={() => queueMicrotask(() => whole && (draft = undefined))}></textarea>

<style>
  textarea {
    flex: 1;
    padding-block: 3px;
    resize: vertical;
  }
</style>

<script lang="ts">
  import type { FieldPath } from '../../../../core/model/input-error.ts';
  import { set } from '../document/changes.ts';
  import { textAt } from '../document/raw.ts';
  import { keyOf } from '../findings.ts';
  import { bytesText } from '../numbers.ts';
  import { getSession } from '../session.svelte.ts';
  import Row from './Row.svelte';

  let { path }: { path: FieldPath } = $props();
  const session = getSession();
  const name = $derived(textAt(session.data, path));
  const bytes = $derived(session.document.files.get(name));
</script>

<Row label="File" paths={[path]} hint={bytes ? `${name} · ${bytesText(bytes.length)}` : name}>
  <button data-field={keyOf(path)} onclick={() => session.attachFile((picked) => set(path, picked), name)}>
    Choose file…
  </button>
</Row>

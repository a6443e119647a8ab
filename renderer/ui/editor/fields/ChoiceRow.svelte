<script lang="ts">
  import type { FieldPath } from '../../../../core/model/input-error.ts';
  import { set } from '../document/changes.ts';
  import { textAt } from '../document/raw.ts';
  import { getSession } from '../session.svelte.ts';
  import Choice from './Choice.svelte';
  import Row from './Row.svelte';
  import { UNSET, type Option } from './specs.ts';

  interface Props {
    label: string;
    path: FieldPath;
    options: readonly Option[];
    /** What holds when the document says nothing. */
    usual?: string;
    hint?: string;
  }
  let { label, path, options, usual, hint }: Props = $props();
  const session = getSession();
</script>

<Row {label} {hint} paths={[path]}>
  <Choice
    {label}
    {path}
    {options}
    value={textAt(session.data, path) || usual}
    onchoose={(key) => session.edit(set(path, key === UNSET ? undefined : key))}
  />
</Row>

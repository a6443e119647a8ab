<script lang="ts">
  import type { FieldPath } from '../../../../core/model/input-error.ts';
  import { keyOf } from '../findings.ts';
  import type { Option } from './specs.ts';

  interface Props {
    label: string;
    options: readonly Option[];
    value: string;
    onchoose: (key: string) => void;
    path?: FieldPath;
  }
  /** A `Choice` with too many options to lay side by side. */
  let { label, options, value, onchoose, path }: Props = $props();
</script>

<!-- The document decides what is chosen: a choice may yet be cancelled, as when it asks for a file. -->
<select
  aria-label={label}
  data-field={path && keyOf(path)}
  {value}
  onchange={({ currentTarget }) => {
    onchoose(currentTarget.value);
    currentTarget.value = value;
  }}
>
  {#each options as option (option.key)}<option value={option.key}>{option.label}</option>{/each}
</select>

<style>
  select {
    flex: 0 1 150px;
    min-width: 0;
    padding: 0 3px;
  }
</style>

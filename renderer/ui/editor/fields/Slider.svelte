<script lang="ts">
  import type { FieldPath } from '../../../../core/model/input-error.ts';
  import { set } from '../document/changes.ts';
  import { numberAt } from '../document/raw.ts';
  import { getSession } from '../session.svelte.ts';

  let { path, label, range }: { path: FieldPath; label: string; range: readonly [number, number] } = $props();
  const session = getSession();
  let gesture = Symbol();
</script>

<!-- Not a tab stop: the arrow keys do the same in the field beside it. -->
<input
  type="range"
  tabindex="-1"
  aria-label="{label} slider"
  min={range[0]}
  max={range[1]}
  value={numberAt(session.data, path) ?? range[0]}
  oninput={(event) => session.edit(set(path, event.currentTarget.valueAsNumber), gesture)}
  onchange={() => (gesture = Symbol())}
/>

<style>
  input {
    flex: 0 1 150px;
    min-width: 0;
  }
</style>

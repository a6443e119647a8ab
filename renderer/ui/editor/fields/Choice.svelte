<script lang="ts">
  import type { FieldPath } from '../../../../core/model/input-error.ts';
  import { keyOf } from '../findings.ts';
  import type { Option } from './specs.ts';

  interface Props {
    label: string;
    options: readonly Option[];
    value: string | undefined;
    onchoose: (key: string) => void;
    path?: FieldPath;
  }
  let { label, options, value, onchoose, path }: Props = $props();
  const group = $props.id();
</script>

<div role="radiogroup" aria-label={label}>
  {#each options as option (option.key)}
    <label>
      <!-- The document decides what is chosen: a choice may yet be cancelled, as when it asks for a file. -->
      <input
        type="radio"
        name={group}
        checked={option.key === value}
        data-field={path && keyOf(path)}
        onclick={(event) => {
          const clicked = event.currentTarget;
          if (option.key !== value) onchoose(option.key);
          const radios = clicked.closest('div')?.querySelectorAll('input');
          radios?.forEach((radio, index) => (radio.checked = options[index].key === value));
        }}
      />
      {option.label}
    </label>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    flex: none;
    gap: 1px;
    height: var(--control-height);
    padding: 1px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--panel-raised);
  }
  label {
    position: relative;
    display: flex;
    align-items: center;
    padding: 0 9px;
    border-radius: calc(var(--radius) - 2px);
    color: var(--text-muted);
    white-space: nowrap;
  }
  label:hover {
    color: var(--text);
  }
  label:has(:checked) {
    background: var(--selection);
    color: var(--text);
    box-shadow: inset 0 0 0 1px color-mix(in srgb, var(--accent) 45%, transparent);
  }
  label:has(:focus-visible) {
    outline: 2px solid var(--accent);
  }
  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    opacity: 0;
    cursor: pointer;
  }
</style>

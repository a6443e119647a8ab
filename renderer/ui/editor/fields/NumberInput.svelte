<script lang="ts">
  import type { FieldPath } from '../../../../core/model/input-error.ts';
  import { set } from '../document/changes.ts';
  import { numberAt, textAt } from '../document/raw.ts';
  import { keyOf } from '../findings.ts';
  import { exact, readTyped, rounded } from '../numbers.ts';
  import { getSession } from '../session.svelte.ts';
  import type { NumberSpec } from './specs.ts';

  interface Props extends NumberSpec {
    path: FieldPath;
    label: string;
    /** In a table, whose heading gives the unit. */
    bare?: boolean;
  }
  let { path, label, unit = '', caption, blank, step, scale, bare = false }: Props = $props();

  const session = getSession();
  // While the field has the focus it shows what was typed, and the document holds the last whole number of it.
  let draft = $state.raw<{ text: string; revision: number; whole: boolean }>();
  let gesture = Symbol();

  const held = $derived(numberAt(session.data, path));
  const value = $derived(held !== undefined && scale ? rounded(held / scale, 14) : held);
  const stored = $derived(value === undefined ? textAt(session.data, path) : exact(value));
  const typed = $derived(draft?.revision === session.revision ? draft : undefined);
  // Where a number is too long for its field, it is the digits that are cut short, never the power of ten.
  const [digits, power] = $derived(value === undefined ? [] : stored.split('e'));
  const severity = $derived(session.severityAt(path));

  function type(text: string): void {
    const read = readTyped(text);
    const whole = read.state === 'number' || (read.state === 'empty' && blank !== undefined);
    draft = { text, revision: session.revision, whole };
    const remedy = text.includes(',') ? 'Use a point for decimals, and no commas.' : 'Type one like 2500 or 1.5e18.';
    session.typing =
      read.state === 'wrong'
        ? { field: path, severity: 'error', message: `“${text}” is not a number.`, remedy }
        : undefined;
    const number = read.state === 'number' ? read.value : undefined;
    if (whole) session.edit(set(path, number && scale ? rounded(number * scale, 14) : number), gesture);
  }

  function finish(keep: boolean): void {
    if (!keep) session.abandon(gesture);
    draft = undefined;
    session.typing = undefined;
    gesture = Symbol();
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key === 'Enter') finish(typed?.whole ?? true);
    else if (event.key === 'Escape') finish(false);
    else if (event.key === 'ArrowUp' || event.key === 'ArrowDown') {
      event.preventDefault();
      const from = value ?? 0;
      const size = (step ?? (from ? 10 ** Math.floor(Math.log10(Math.abs(from)) - 1) : 1)) * (event.shiftKey ? 10 : 1);
      type(exact(rounded(from + (event.key === 'ArrowUp' ? size : -size), 13)));
    }
  }
</script>

<label class={['box', severity, { bare }]}>
  {#if caption && !bare}<span>{caption}</span>{/if}
  <div>
    <input
      inputmode="decimal"
      spellcheck="false"
      aria-label={unit ? `${label} (${unit})` : label}
      aria-invalid={severity === 'error'}
      data-field={keyOf(path)}
      placeholder={blank}
      value={typed?.text ?? stored}
      oninput={(event) => type(event.currentTarget.value)}
      onblur={() => draft && queueMicrotask(() => finish(typed?.whole ?? true))}
      {onkeydown}
    />
    {#if power}<div class="short" aria-hidden="true"><i>{digits}</i>e{power}</div>{/if}
  </div>
  {#if unit && !bare}<span>{unit}</span>{/if}
</label>

<style>
  .box {
    display: flex;
    flex: 0 1 150px;
    align-items: center;
    gap: 5px;
    min-width: 0;
    height: var(--control-height);
    padding: 0 7px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--panel);
    cursor: text;
  }
  .bare {
    padding: 0 5px;
  }
  .box:focus-within {
    outline: 2px solid var(--accent);
    outline-offset: -1px;
  }
  .box.warning {
    border-color: var(--warning);
  }
  .box.error {
    border-color: var(--danger);
    outline-color: var(--danger);
  }
  .box > div {
    position: relative;
    flex: 1;
    min-width: 0;
  }
  .short {
    position: absolute;
    inset: 0;
    display: flex;
    justify-content: end;
    background: var(--panel);
    pointer-events: none;
  }
  .box:focus-within .short {
    display: none;
  }
  i {
    overflow: hidden;
    font: inherit;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  input {
    display: block;
    width: 100%;
    min-height: 0;
    padding: 0;
    border: 0;
    border-radius: 0;
    outline: 0;
    background: none;
    text-align: right;
    text-overflow: ellipsis;
  }
  span {
    color: var(--text-muted);
    font-size: var(--text-small);
    white-space: nowrap;
  }
</style>

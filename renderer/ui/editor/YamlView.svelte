<script lang="ts">
  import { locateProblems } from '../../../core/formats/model-file.ts';
  import type { Finding } from './findings.ts';
  import { getSession } from './session.svelte.ts';

  const LINE_HEIGHT = 18;
  /** A longer text takes too long to parse at each key, so it is read when the typing pauses. */
  const LONG_TEXT = 30_000;
  const PAUSE_MS = 400;
  /** Typing after a rest of this length is a new step to undo. */
  const REST_MS = 1000;
  const TOKEN =
    /((?:^|\s)#.*)|([A-Za-z]\w*)(?=:(?:\s|$))|((?<![\w.])-?\d[\d.]*(?:[ed][-+]?\d+)?(?![\w.]))|("[^"]*"|\w+|.)/gi;
  const TOKEN_CLASSES = ['comment', 'key', 'number', 'plain'];

  const session = getSession();
  let area: HTMLTextAreaElement;
  let scroll = $state({ top: 0, left: 0 });
  let height = $state(0);
  let pending = $state<string>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let gesture = Symbol();
  let lastTyped = 0;

  const text = $derived(pending ?? session.document.text);
  const lines = $derived(text.split(/\r\n?|\n/));
  const first = $derived(Math.floor(scroll.top / LINE_HEIGHT));
  let marks = $state.raw<ReadonlyMap<number, Finding>>();

  $effect(() => {
    const { findings, document } = session;
    const wait = findings.length && document.text.length > LONG_TEXT ? PAUSE_MS : 0;
    const marking = setTimeout(() => (marks = new Map(located(findings).reverse())), wait);
    return () => clearTimeout(marking);
  });

  /** A finding in a file that the model names is marked where it is named. */
  function located(findings: readonly Finding[]): [number, Finding][] {
    const here = findings.map((finding) => (finding.file ? { ...finding, file: undefined, line: undefined } : finding));
    return locateProblems(here, session.document.text).map(({ line = 1 }, index) => [line, findings[index]]);
  }

  export function flush(): void {
    clearTimeout(timer);
    if (pending === undefined) return;
    session.replace({ text: pending, files: session.document.files }, gesture);
    pending = undefined;
  }

  export function reveal(finding: Finding): void {
    const line = Math.min(located([finding])[0][0], lines.length) - 1;
    const start = lines.slice(0, line).reduce((offset, { length }) => offset + length + 1, 0);
    area.focus();
    area.setSelectionRange(start + lines[line].search(/\S|$/), start + lines[line].search(/\S|$/));
    area.scrollTo(0, line * LINE_HEIGHT - area.clientHeight / 3);
  }

  function oninput(event: Event): void {
    if (event.timeStamp - lastTyped > REST_MS) gesture = Symbol();
    lastTyped = event.timeStamp;
    pending = area.value;
    clearTimeout(timer);
    if (pending.length > LONG_TEXT) timer = setTimeout(flush, PAUSE_MS);
    else flush();
  }

  /** A new line keeps the indentation. Tab is left to move the focus. */
  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.isComposing) return;
    event.preventDefault();
    const before = area.value.slice(0, area.selectionStart);
    const indent = /^ */.exec(before.slice(before.lastIndexOf('\n') + 1))?.[0];
    // Nothing else inserts text and keeps the caret in sight.
    document.execCommand('insertText', false, `\n${indent}`);
  }

  /** Replaces only what differs, so that the caret and the scrolling survive an undo or an edit in the form. */
  function show(): void {
    const [old, next] = [area.value, text.replace(/\r\n?/g, '\n')];
    if (old === next) return;
    let [start, end] = [0, 0];
    const shorter = Math.min(old.length, next.length);
    while (start < shorter && old[start] === next[start]) start++;
    while (end < shorter - start && old.at(-1 - end) === next.at(-1 - end)) end++;
    area.setRangeText(next.slice(start, next.length - end), start, old.length - end, old ? 'end' : 'start');
  }
  $effect(show);
</script>

<svelte:window onbeforeunload={flush} />

<div class="yaml" style:line-height="{LINE_HEIGHT}px" bind:clientHeight={height}>
  <!-- The textarea holds the text and the caret; the lines in sight are coloured behind it. -->
  <div class="lines" aria-hidden="true" style:top="{first * LINE_HEIGHT - scroll.top}px">
    {#each lines.slice(first, first + height / LINE_HEIGHT + 2) as line, offset (offset)}
      {const mark = $derived(marks?.get(first + offset + 1))}
      <div class={['line', mark?.severity]} style:height="{LINE_HEIGHT}px">
        <span class="gutter" title={mark && `${mark.message} ${mark.remedy}`}>{first + offset + 1}</span>
        <span class="text" style:translate="{-scroll.left}px">
          {#each line.length > 400 ? [] : line.matchAll(TOKEN) as token (token.index)}
            <span class={TOKEN_CLASSES[token.slice(1).findIndex(Boolean)]}>{token[0]}</span>
          {:else}{line}{/each}
        </span>
      </div>
    {/each}
  </div>
  <textarea
    aria-label="Model as YAML"
    aria-invalid={!session.editable}
    spellcheck="false"
    wrap="off"
    bind:this={area}
    onscroll={() => (scroll = { top: area.scrollTop, left: area.scrollLeft })}
    onblur={() => queueMicrotask(flush)}
    {oninput}
    {onkeydown}></textarea>
</div>

<style>
  .yaml {
    --gutter: 44px;
    position: relative;
    height: 100%;
    overflow: hidden;
    background: linear-gradient(90deg, var(--panel-raised) var(--gutter), var(--canvas) 0);
    font-family: var(--font-mono);
    font-size: 12px;
    font-variant-ligatures: none;
  }
  .lines {
    position: absolute;
    width: 100%;
    padding-top: 6px;
  }
  .line {
    display: flex;
  }
  .gutter {
    z-index: 1;
    flex: 0 0 var(--gutter);
    padding-right: 7px;
    background: var(--panel-raised);
    color: var(--text-muted);
    text-align: right;
  }
  .text {
    padding-left: 8px;
    white-space: pre;
  }
  .error {
    --mark: var(--danger);
  }
  .warning {
    --mark: var(--warning);
  }
  .error,
  .warning {
    background: color-mix(in srgb, var(--mark) 14%, transparent);
  }
  :is(.error, .warning) .gutter {
    color: var(--mark);
    font-weight: 700;
    box-shadow: inset 3px 0 var(--mark);
  }
  .comment {
    color: var(--text-muted);
  }
  .key {
    color: var(--series-1);
  }
  .number {
    color: var(--series-3);
  }
  textarea {
    position: absolute;
    inset: 0 0 0 var(--gutter);
    width: calc(100% - var(--gutter));
    padding: 6px 8px;
    border: 0;
    border-radius: 0;
    outline: 0;
    background: none;
    color: transparent;
    caret-color: var(--text);
    resize: none;
  }
  textarea::selection {
    background: color-mix(in srgb, var(--accent) 28%, transparent);
  }
</style>

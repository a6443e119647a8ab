<script lang="ts">
  import { readStationTable, type StationTable } from '../../../../core/formats/station-table.ts';
  import { describeProblem, InputError, type Problem } from '../../../../core/model/input-error.ts';
  import { append, set } from '../document/changes.ts';
  import { listAt } from '../document/raw.ts';
  import Choice from '../fields/Choice.svelte';
  import Icon from '../fields/Icon.svelte';
  import { pastedReceivers } from '../kinds/pasted-receivers.ts';
  import { holds } from '../map/viewport.ts';
  import { counted } from '../numbers.ts';
  import { getSession } from '../session.svelte.ts';

  const PREVIEW_ROWS = 100;
  const EXAMPLE = `Paste cells from a spreadsheet, or CSV:

network  name  x     y     depth
XX       A01   1200  -350  0

With a header, columns may come in any
order; z may stand for depth, and latitude
and longitude for x and y.`;
  const MARKS = [
    { key: 'auto', label: 'Automatic' },
    { key: 'point', label: '1.5' },
    { key: 'comma', label: '1,5' },
  ];

  let { text = $bindable(), onclose }: { text: string; onclose: () => void } = $props();
  const session = getSession();
  let dialog: HTMLDialogElement;
  let mark = $state('auto');
  let replacing = $state(false);
  let grounded = $state(false);

  const { stations = [], notes = [], problems = [] } = $derived(read());
  const existing = $derived(listAt(session.data, ['receivers']));
  const { receivers, clashes } = $derived(pastedReceivers(stations, replacing ? [] : existing, grounded));
  const outside = $derived(receivers.filter(({ at }) => !holds(session.frame, [at.x, at.y])));
  const hasHeights = $derived(stations.some(({ at }) => at.z !== undefined));

  function read(): Partial<StationTable> & { problems?: readonly Problem[] } {
    if (!text.trim()) return {};
    try {
      const decimalMark = mark === 'point' || mark === 'comma' ? mark : undefined;
      return readStationTable(text, { decimalMark, projection: session.frame.projection });
    } catch (error) {
      if (error instanceof InputError) return { problems: error.problems };
      throw error;
    }
  }

  async function open(): Promise<void> {
    const file = await session.host.pickFile();
    if (file) text = new TextDecoder().decode(file.bytes);
  }

  function accept(): void {
    const first = replacing ? 0 : existing.length;
    session.edit((replacing ? set : append)(['receivers'], receivers));
    session.select('receivers', first);
    dialog.close();
  }

  $effect(() => dialog.showModal());
</script>

<dialog aria-label="Paste stations" bind:this={dialog} {onclose}>
  <h2>Paste stations</h2>
  <div class="halves">
    <textarea aria-label="Station table" wrap="off" spellcheck="false" placeholder={EXAMPLE} bind:value={text}
    ></textarea>
    <div class="preview">
      {#each problems as problem, index (index)}
        <p class="error" role="alert"><Icon name="error" />{describeProblem(problem).replace(/^line/, 'Line')}</p>
      {/each}
      {#if receivers.length}
        <table aria-label="Stations as understood">
          <thead>
            <tr>
              <th>Network</th><th>Name</th><th>x, m</th><th>y, m</th><th>
                {hasHeights && !grounded ? 'z' : 'Depth'}, m
              </th>
            </tr>
          </thead>
          <tbody>
            {#each receivers.slice(0, PREVIEW_ROWS) as { network = 'XX', name, at }, index (index)}
              <tr class={{ warning: !holds(session.frame, [at.x, at.y]) }}>
                <td>{network}</td><td>{name}</td><td>{at.x}</td><td>{at.y}</td>
                <td>{hasHeights && !grounded ? (at.z ?? 'ground') : at.depth}</td>
              </tr>
            {/each}
          </tbody>
        </table>
        {#if receivers.length > PREVIEW_ROWS}<p class="muted">
            And {counted(receivers.length - PREVIEW_ROWS, 'more station')}.
          </p>{/if}
      {:else if !problems.length}
        <p class="muted">The stations will show here as they are understood.</p>
      {/if}
    </div>
  </div>
  <div class="notes" role="status">
    {#if clashes.length}
      <p class="error">
        <Icon name="error" />Already in the model: {counted(clashes.length, 'code')}, such as {clashes[0]}. Rename them,
        or replace the receivers.
      </p>
    {/if}
    {#if outside.length}
      <p class="warning">
        <Icon name="warning" />Outside the domain: {counted(outside.length, 'station')}, such as {outside[0].name}.
        Check the units, and which column is x.
      </p>
    {/if}
    {#each notes as note, index (index)}<p class="muted">{note}</p>{/each}
  </div>
  <div class="options">
    <span class="muted">Decimal mark</span>
    <Choice label="Decimal mark" options={MARKS} value={mark} onchoose={(key) => (mark = key)} />
    {#if hasHeights}<label>
        <input type="checkbox" bind:checked={grounded} />Put on the ground, whatever their z
      </label>{/if}
    {#if existing.length}<label>
        <input type="checkbox" bind:checked={replacing} />Replace the present receivers
      </label>{/if}
  </div>
  <footer>
    <button onclick={open}>Open a file…</button>
    <button onclick={() => dialog.close()}>Cancel</button>
    <button class="primary" disabled={!receivers.length || clashes.length > 0} onclick={accept}>
      Add {receivers.length ? counted(receivers.length, 'station') : 'stations'}
    </button>
  </footer>
</dialog>

<style>
  dialog[open] {
    display: grid;
    gap: var(--gap);
    width: min(860px, 92vw);
    padding: 14px 16px;
    border: 1px solid var(--border);
    border-radius: calc(2 * var(--radius));
    background: var(--panel);
    color: inherit;
  }
  dialog::backdrop {
    background: rgb(0 0 0 / 0.4);
  }
  h2 {
    margin: 0;
    font-size: 15px;
  }
  .halves {
    display: grid;
    grid-template: min(340px, 45vh) / repeat(2, minmax(0, 1fr));
    gap: var(--gap);
  }
  textarea {
    padding: 6px 8px;
    font: 12px/1.5 var(--font-mono);
    resize: none;
  }
  .preview {
    overflow: auto;
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }
  table {
    width: 100%;
    border-spacing: 0;
  }
  th,
  td {
    padding: 2px 8px;
    text-align: left;
  }
  :is(th, td):nth-child(n + 3) {
    text-align: right;
  }
  th {
    position: sticky;
    top: 0;
    background: var(--panel-raised);
    color: var(--text-muted);
    font-size: var(--text-small);
  }
  p {
    display: flex;
    gap: 5px;
    margin: 0;
    font-size: var(--text-small);
    overflow-wrap: anywhere;
  }
  .preview p {
    margin: 6px 8px;
  }
  .error {
    color: var(--danger);
  }
  .warning {
    color: var(--warning);
  }
  .options,
  footer,
  label {
    display: flex;
    align-items: center;
    gap: 6px;
  }
  label {
    margin-left: 12px;
  }
  footer :first-child {
    margin-right: auto;
  }
</style>

<script lang="ts">
  import { FILE_USES, type FileChoice, type FileUse, USE_LABELS } from '../../../core/formats/import/file-use.ts';
  import { describeProblem } from '../../../core/model/input-error.ts';
  import type { tryPreview } from './draft.ts';
  import { drawSketch } from './draw-sketch.ts';

  interface Props {
    choice: FileChoice;
    preview: ReturnType<typeof tryPreview>;
    onchange: (choice: FileChoice) => void;
  }
  let { choice, preview, onchange }: Props = $props();
  const read = $derived('facts' in preview ? preview : undefined);
</script>

<section aria-label="Preview">
  <dl>
    <dt><label for="import-use">Use as</label></dt>
    <dd>
      <select id="import-use" bind:value={() => choice.use, (use: FileUse) => onchange({ ...choice, use })}>
        {#each FILE_USES as use (use)}<option value={use}>{USE_LABELS[use]}</option>{/each}
      </select>
    </dd>
    {#if read?.events}
      <dt><label for="import-event">Event</label></dt>
      <dd>
        <select id="import-event" bind:value={() => choice.event, (event) => onchange({ ...choice, event })}>
          {#each read.events as name, index (index)}<option value={name}>{name}</option>{/each}
          <option value="all">All together</option>
        </select>
      </dd>
    {/if}
    {#if read?.variables}
      <dt><label for="import-variable">Grid</label></dt>
      <dd>
        <select
          id="import-variable"
          bind:value={() => choice.variable, (variable) => onchange({ ...choice, variable })}
        >
          {#each read.variables as name, index (index)}<option value={name}>{name}</option>{/each}
        </select>
      </dd>
    {/if}
    {#if read}
      <dt>Format</dt>
      <dd>{read.format}</dd>
      {#each read.facts as [label, text] (label)}
        <dt>{label}</dt>
        <dd>{text}</dd>
      {/each}
      {#each read.notes as note, index (index)}
        <dt>Note</dt>
        <dd class="warning">{note}</dd>
      {/each}
    {:else if 'problems' in preview}
      <dt>Not read</dt>
      <dd class="danger" role="alert">{preview.problems.map(describeProblem).join(' ')}</dd>
    {/if}
  </dl>
  {#if read?.sketch && !('points' in read.sketch && read.sketch.points.length === 1)}
    {const sketch = $derived(read.sketch)}
    <figure>
      <canvas width="440" height="400" {@attach (canvas) => drawSketch(canvas, sketch)}></canvas>
      <figcaption class="muted">{'caption' in sketch ? sketch.caption : 'North is up'}</figcaption>
    </figure>
  {/if}
</section>

<style>
  section {
    display: flex;
    align-items: start;
    gap: 12px;
    min-width: 0;
    overflow-y: auto;
  }
  dl {
    display: grid;
    flex: 1;
    grid-template-columns: 96px minmax(0, 1fr);
    align-items: baseline;
    gap: 5px 8px;
    margin: 0;
  }
  dt {
    color: var(--text-muted);
  }
  dd {
    margin: 0;
    overflow-wrap: anywhere;
  }
  select {
    max-width: 100%;
  }
  .warning {
    color: var(--warning);
  }
  .danger {
    color: var(--danger);
  }
  figure {
    width: 220px;
    margin: 0;
    text-align: center;
    overflow-wrap: anywhere;
  }
  canvas {
    width: 100%;
    border: 1px solid var(--border);
    border-radius: 4px;
    background: var(--canvas);
    color: var(--accent);
  }
</style>

<script lang="ts">
  import { pulseOf, pulseShape, resolvePulse } from '../../../../core/model/pulse.ts';
  import { set } from '../document/changes.ts';
  import { numberAt, valueAt } from '../document/raw.ts';
  import ChoiceRow from '../fields/ChoiceRow.svelte';
  import FileRow from '../fields/FileRow.svelte';
  import Group from '../fields/Group.svelte';
  import NumberList from '../fields/NumberList.svelte';
  import Rows from '../fields/Rows.svelte';
  import Row from '../fields/Row.svelte';
  import Select from '../fields/Select.svelte';
  import { withUsual } from '../fields/specs.ts';
  import { PULSE_KINDS, spanOf } from '../kinds/pulse-kinds.ts';
  import { rounded } from '../numbers.ts';
  import PulsePlots from '../plots/PulsePlots.svelte';
  import { getSession } from '../session.svelte.ts';

  const FIRST_SAMPLES = 21;

  let { index, quantity }: { index: number; quantity: string } = $props();
  const session = getSession();
  const path = $derived(['sources', index, 'pulse']);
  const pulse = $derived(valueAt(session.data, path));
  const usualShape = $derived(pulseOf(valueAt(session.data, ['sources', index]) ?? {}).shape);
  const kind = $derived(PULSE_KINDS.find(({ key }) => key === usualShape) ?? PULSE_KINDS[0]);

  const model = $derived(session.good?.model);
  const source = $derived(model?.sources[session.indexInModel('sources', index)]);
  const resolved = $derived(model && source && resolvePulse(source, model));
  const rows = $derived(
    withUsual(kind.rows, (at) => (resolved?.shape === kind.key ? numberAt(resolved, at) : undefined)),
  );

  /** The present shape as samples, to go on from. */
  function sampled(): object {
    if (!model || !source || !resolved) return { interval: 0.1, values: [0, 1, 0] };
    const [start, end] = spanOf(resolved);
    const [shape, interval, onset] = [
      pulseShape(source, model),
      rounded((end - start) / (FIRST_SAMPLES - 1)),
      rounded(start, 6),
    ];
    const values = Array.from(
      { length: FIRST_SAMPLES },
      (_, sample) => Number(shape(onset + sample * interval).toFixed(4)) + 0,
    );
    return { interval, onset, gives: resolved.gives, values };
  }

  /** Widths and times carry over. A frequency means something else in each shape, so it does not. */
  function become(shape: string): void {
    const keys = PULSE_KINDS.find(({ key }) => key === shape)?.rows.map(({ numbers }) => numbers[0].path[0]) ?? [];
    const kept = keys.filter((key) => key !== 'frequency').map((key) => [key, numberAt(pulse, [key])] as const);
    session.edit(set(path, { shape, ...(shape === 'samples' ? sampled() : Object.fromEntries(kept)) }));
  }

  function readFile(): void {
    // The file may have times of its own.
    void session.attachFile((file) => set(path, { shape: 'samples', file }));
  }
</script>

<Group title="Pulse" {path}>
  {#snippet actions()}
    <Select label="Pulse shape" path={[...path, 'shape']} options={PULSE_KINDS} value={kind.key} onchoose={become} />
  {/snippet}
  <div class="pair">
    {#each rows as row (row.label)}<Rows base={path} rows={[row]} />{/each}
  </div>
  {#if kind.key === 'samples' && valueAt(pulse, ['file']) !== undefined}
    <FileRow path={[...path, 'file']} />
  {:else if kind.key === 'samples'}
    <Row label="Values" paths={[[...path, 'values']]}>
      <NumberList path={[...path, 'values']} label="Pulse values" />
      <button title="One value a line, or a time and a value" onclick={readFile}>From a file…</button>
    </Row>
  {/if}
  {#if kind.gives}
    <ChoiceRow
      label="Shape is the"
      path={[...path, 'gives']}
      options={[
        { key: 'rate', label: `${quantity} rate` },
        { key: 'amplitude', label: `${quantity} itself` },
      ]}
      usual={resolved?.gives ?? 'rate'}
    />
  {/if}
  {#if model && source}
    <PulsePlots
      {source}
      {model}
      {quantity}
      band={session.analysis.plan?.band ?? model.frequency}
      stale={!session.analysis.model}
    />
  {/if}
</Group>

<style>
  .pair {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 12px;
  }
</style>

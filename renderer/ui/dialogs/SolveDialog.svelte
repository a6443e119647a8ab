<script lang="ts">
  import { untrack } from 'svelte';
  import { capitalised, percent } from '../../../core/exports/figure/format.ts';
  import { readFrequencies } from '../../../core/formats/frequency-list.ts';
  import { describeProblem, InputError } from '../../../core/model/input-error.ts';
  import { frequenciesOf } from '../../../core/response/harmonic/tones.ts';
  import { type Question, QUESTION_NAMES } from '../../../core/response/question.ts';
  import type { HarmonicMethod, SolvePrecision } from '../../../core/response/results.ts';
  import { analyse } from '../editor/analysis.ts';
  import { brief } from '../editor/numbers.ts';
  import { app } from '../state/app.svelte.ts';
  import { main } from '../state/main-process.ts';
  import type { OpenModel } from '../state/open-model.svelte.ts';
  import { getWorkbench } from '../state/workbench.svelte.ts';
  import Dialog from '../widgets/Dialog.svelte';

  const ABOUT = {
    static:
      'How far the sources move the ground for good, as GPS and InSAR measure it. The mesh is refined around them and the walls are put far away; the frequency and the duration play no part.',
    harmonic:
      'How the ground moves when the sources go on for ever at one frequency, and how much more than on bedrock.',
  };
  const METHODS: Record<HarmonicMethod, string> = {
    transform: 'From one run through time, for all frequencies',
    gmres: 'Directly, for ground that rings too long for that',
  };
  const PRECISIONS: Record<'gpu' | 'cpu', Partial<Record<SolvePrecision, string>>> = {
    gpu: {
      single: 'Single: 32 bits',
      refined: 'Refined: 32 bits, corrected',
      'quasi-double': 'Pairs of 32-bit floats',
    },
    cpu: { double: 'Double: 64 bits' },
  };
  const TOLERANCES = { residual: [1e-4, 1e-6, 1e-8, 1e-10], change: [0.02, 0.005, 0.001] };

  const { kind, model }: { kind: Question['kind']; model: OpenModel } = $props();
  const workbench = getWorkbench();
  const id = $props.id();
  /** It opens as it was last sent for this model. */
  const last = untrack(() => workbench.runsOfModel.find(({ question }) => question?.kind === kind)?.question);
  const offered = $derived(PRECISIONS[app.engine.device?.backend ?? 'cpu']);
  let method = $state(last?.method ?? 'transform');
  let typed = $state(last?.frequencies?.join(', ') ?? '');
  let precision = $state(last?.precision);
  let tolerance = $state(last?.tolerance);

  const { model: checked, problems } = $derived(analyse(model.document, app.engine.device));
  const isIterative = $derived(kind === 'static' || method === 'gmres');
  const { frequencies, complaint } = $derived.by((): { frequencies?: number[]; complaint?: string } => {
    if (!checked) return { complaint: describeProblem(problems[0]) };
    if (kind === 'static') return {};
    try {
      return { frequencies: frequenciesOf(checked, typed.trim() === '' ? undefined : readFrequencies(typed)) };
    } catch (error) {
      if (error instanceof InputError) return { complaint: error.message };
      throw error;
    }
  });

  async function queue(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const question: Question = {
      kind,
      ...(kind === 'harmonic' && { method, frequencies: typed.trim() === '' ? undefined : frequencies }),
      precision: isIterative && precision && precision in offered ? precision : undefined,
      tolerance,
    };
    const modelId = model.id;
    const saved = model.save();
    app.dialog = undefined;
    await saved;
    await workbench.showRun(await main.queueSolve({ id: modelId, question }));
  }
</script>

<Dialog title={capitalised(QUESTION_NAMES[kind])} width={520}>
  <form {id} onsubmit={queue}>
    <p>{ABOUT[kind]}</p>
    {#if kind === 'harmonic'}
      <label for="{id}-frequencies">Frequencies (Hz)</label>
      <input
        id="{id}-frequencies"
        placeholder={checked?.harmonic?.frequencies?.join(', ') ??
          (checked && `Eight, up to ${brief(checked.frequency)}`)}
        aria-invalid={Boolean(checked && complaint)}
        bind:value={typed}
      />
      <small class="muted">
        A list, or from:to:step. {#if frequencies}{frequencies.length} in all.{/if}
      </small>
      <label for="{id}-method">Method</label>
      <select id="{id}-method" bind:value={method} onchange={() => (tolerance = undefined)}>
        {#each Object.entries(METHODS) as [value, words] (value)}<option {value}>{words}</option>{/each}
      </select>
    {/if}
    <label for="{id}-tolerance">{isIterative ? 'Residual to reach' : 'Settled within'}</label>
    <select id="{id}-tolerance" bind:value={tolerance}>
      <option value={undefined}>Automatic</option>
      {#each new Set( [...TOLERANCES[isIterative ? 'residual' : 'change'], ...(tolerance ? [tolerance] : [])] ) as value (value)}
        <option {value}>{isIterative ? value.toExponential() : percent(value)}</option>
      {/each}
    </select>
    {#if isIterative && Object.keys(offered).length > 1}
      <label for="{id}-precision">Precision</label>
      <select id="{id}-precision" bind:value={precision}>
        <option value={undefined}>Automatic</option>
        {#each Object.entries(offered) as [value, words] (value)}<option {value}>{words}</option>{/each}
      </select>
    {/if}
    {#if complaint}<p role="alert">{complaint}</p>{/if}
  </form>
  {#snippet footer()}
    <button onclick={() => (app.dialog = undefined)}>Cancel</button>
    <!-- svelte-ignore a11y_autofocus (within a dialog, whose defaults are usually right) -->
    <button class="primary" form={id} autofocus={kind === 'static'} disabled={complaint !== undefined}>Solve</button>
  {/snippet}
</Dialog>

<style>
  form {
    display: grid;
    grid-template-columns: 120px minmax(0, 1fr);
    align-items: center;
    gap: 8px 12px;
  }
  p {
    grid-column: 1 / -1;
    margin: 0 0 4px;
  }
  small {
    grid-column: 2;
    margin-top: -4px;
    font-size: var(--text-small);
  }
  [role='alert'] {
    color: var(--danger);
  }
</style>

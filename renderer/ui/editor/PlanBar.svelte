<script lang="ts">
  import type { ModelDocument } from '../../../core/formats/model-file.ts';
  import { describeProblem } from '../../../core/model/input-error.ts';
  import type { Plan } from '../../../core/solver/plan.ts';
  import type { DeviceProfile } from '../../../core/solver/run-types.ts';
  import { notices } from '../state/notices.svelte.ts';
  import { analyse } from './analysis.ts';
  import { applyChanges, set } from './document/changes.ts';
  import Icon from './fields/Icon.svelte';
  import { findingsOf, tally } from './findings.ts';
  import { lastDefined } from './last-defined.ts';
  import { brief, bytesText, secondsText } from './numbers.ts';
  import { LONG_SECONDS, quicker } from './quicker.ts';

  interface Props {
    document: ModelDocument;
    device: DeviceProfile | undefined;
    /** With this, the frequency that would fit can be applied with a click. */
    onchange?: (document: ModelDocument) => void;
  }
  let { document, device, onchange }: Props = $props();

  const analysis = $derived(analyse(document, device));
  const findings = $derived(findingsOf(analysis));
  const fitting = $derived(analysis.plan?.fittingFrequency);
  const orLast = lastDefined<Plan>();
  const plan = $derived(orLast(analysis.plan));

  function makeQuicker(): void {
    const draft = quicker(document, device);
    const { model } = analyse(draft ?? document, device);
    if (draft) onchange?.(draft);
    const message = draft
      ? `The model is now a draft at ${model?.frequency} Hz, with no sponge. Undo brings it back.`
      : 'A lower frequency would save little. Shorten the duration, or look at the mesh’s own settings and thin layers.';
    notices.add({ kind: draft ? 'info' : 'warning', message });
  }

  function figures(shown: Plan): { label: string; value: string; more: string }[] {
    const {
      elements,
      degree,
      points,
      pointsPerWavelength,
      band,
      dt,
      steps,
      samples,
      deviceBytes,
      traceBytes,
      expectedSeconds,
    } = shown;
    const whole = (count: number): string => count.toLocaleString('en');
    const time =
      expectedSeconds === undefined ? '—' : expectedSeconds < 1 ? 'under 1 s' : secondsText(expectedSeconds, 2);
    return [
      { label: 'Elements', value: whole(elements), more: `Degree ${degree}, ${whole(points)} points` },
      {
        label: 'Points/wavelength',
        value: brief(pointsPerWavelength),
        more: `The mesh carries waves up to ${brief(band)} Hz`,
      },
      { label: 'Time step', value: secondsText(dt, 3), more: 'An estimate: the run takes its step from the operator' },
      { label: 'Steps', value: whole(steps), more: `${whole(samples)} samples in each trace` },
      {
        label: 'Memory',
        value: bytesText(deviceBytes),
        more: `On the device; the traces take ${bytesText(traceBytes)}`,
      },
      {
        label: 'Expected time',
        value: time,
        more: device ? `On ${device.adapter}` : 'The device has not been measured yet',
      },
    ];
  }
</script>

<section aria-label="Plan">
  {#if plan}
    <dl class={{ stale: !analysis.plan }}>
      {#each figures(plan) as { label, value, more } (label)}
        <div title={more}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      {/each}
    </dl>
    {#if onchange && (analysis.plan?.expectedSeconds ?? 0) > LONG_SECONDS}
      <button title="Lowers the frequency and the accuracy, for a first look" onclick={makeQuicker}>
        Make it quick
      </button>
    {/if}
  {/if}
  <p role="status" title={findings.map(describeProblem).join('\n')}>
    {#if fitting !== undefined}
      <Icon name="error" />
      <span><strong>Does not fit.</strong> It would at {brief(fitting)} Hz.</span>
      {#if onchange}
        <button onclick={() => onchange(applyChanges(document, [set(['frequency'], fitting)]))}>
          Use {brief(fitting)} Hz
        </button>
      {/if}
    {:else if findings.length}
      <Icon name={findings[0].severity} />
      <span><strong>{tally(findings)}.</strong> {findings[0].message}</span>
    {:else}
      <Icon name="good" /><span class="muted">Ready to run</span>
    {/if}
  </p>
</section>

<style>
  section,
  dl,
  p {
    display: flex;
    align-items: center;
    margin: 0;
  }
  section {
    gap: 20px;
    width: 100%;
    min-width: 0;
    height: 40px;
    padding: 0 12px;
  }
  dl {
    gap: 20px;
    line-height: 1.2;
    white-space: nowrap;
  }
  button {
    flex: none;
  }
  .stale {
    opacity: 0.6;
  }
  dt {
    color: var(--text-muted);
    font-size: var(--text-small);
  }
  dd {
    margin: 0;
    font-weight: 600;
  }
  p {
    flex: 1;
    justify-content: end;
    gap: 6px;
    min-width: 0;
    font-size: var(--text-small);
    line-height: 1.25;
  }
  span {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
</style>

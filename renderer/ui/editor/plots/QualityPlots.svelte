<script lang="ts">
  import { extent, min } from 'd3-array';
  import {
    attenuationOf,
    attenuationSettings,
    constantQSpeed,
    fitError,
    fittedAt,
    qualitiesOf,
  } from '../../../../core/model/attenuation.ts';
  import type { Model } from '../../../../core/model/schema.ts';
  import { logSpaced } from '../../../../core/model/surface.ts';
  import { brief } from '../numbers.ts';
  import Plot, { type Curve } from './Plot.svelte';
  import PlotPair from './PlotPair.svelte';

  /** The fit to the model's lowest Q, which matters most. */
  let { model, stale }: { model: Model; stale: boolean } = $props();

  const attenuation = $derived(attenuationOf(model));
  const { band, reference } = $derived(attenuationSettings(model));
  const q = $derived(min(qualitiesOf(model)));
  const frequencies = $derived(logSpaced([band[0] / 2, band[1] * 2], 80));
  const x = $derived({ label: 'Frequency, Hz', from: band[0] / 2, to: band[1] * 2, logarithmic: true });
  const shaded = $derived({ axis: 'x' as const, from: band[0], to: band[1] });

  function curves(wanted: (frequency: number) => number, fitted: (frequency: number) => number): Curve[] {
    const along = (value: typeof wanted): Curve['points'] =>
      frequencies.map((frequency) => [frequency, value(frequency)]);
    return [
      { name: 'constant', colour: 'var(--text-muted)', dashed: true, points: along(wanted) },
      { name: 'fitted', colour: 'var(--series-1)', points: along(fitted) },
    ];
  }

  function spanOf(all: readonly Curve[]): { from: number; to: number } {
    const [low = 0, high = 1] = extent(all.flatMap(({ points }) => points.map(([, value]) => value)));
    return { from: low - 0.1 * (high - low), to: high + 0.1 * (high - low) };
  }
</script>

{#if attenuation && q}
  {const quality = $derived(
    curves(
      () => q,
      (frequency) => fittedAt(attenuation, q, frequency).q,
    ),
  )}
  {const speed = $derived(
    curves(
      (frequency) => 100 * (constantQSpeed(q, frequency, reference) - 1),
      (frequency) => 100 * (fittedAt(attenuation, q, frequency).speed - 1),
    ),
  )}
  <PlotPair {stale}>
    <Plot
      title="The fit to Q against frequency"
      x={{ ...x, label: `${x.label} · within ${brief(100 * fitError(attenuation, q, band), 2)} % in the band` }}
      y={{ label: `Q of ${brief(q)}`, ...spanOf(quality) }}
      curves={quality}
      band={shaded}
    />
    <Plot
      title="The phase speed against frequency"
      {x}
      y={{ label: 'Speed, % change', ...spanOf(speed) }}
      curves={speed}
      band={shaded}
    />
  </PlotPair>
{/if}

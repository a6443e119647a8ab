<script lang="ts">
  import { pulseShape, resolvePulse } from '../../../../core/model/pulse.ts';
  import type { Model, Source } from '../../../../core/model/schema.ts';
  import { spanOf } from '../kinds/pulse-kinds.ts';
  import { brief } from '../numbers.ts';
  import Plot from './Plot.svelte';
  import PlotPair from './PlotPair.svelte';
  import { pulseCurves } from './pulse-curves.ts';

  interface Props {
    source: Source;
    model: Model;
    quantity: string;
    /** The highest frequency that the mesh carries. */
    band: number;
    stale: boolean;
  }
  let { source, model, quantity, band, stale }: Props = $props();

  const pulse = $derived(resolvePulse(source, model));
  const span = $derived(spanOf(pulse));
  const { shape, spectrum, ofRate, aboveBand } = $derived(pulseCurves(pulseShape(source, model), span, band));
  const values = $derived(shape.map(([, value]) => value));
  const [lowest, highest] = $derived([Math.min(0, ...values), Math.max(0, ...values)]);
  const start = $derived(model.time?.start ?? 0);
</script>

<PlotPair {stale}>
  <Plot
    title="The pulse against time"
    x={{ label: 'Time, s', from: span[0], to: span[1] }}
    y={{
      label: pulse.gives === 'rate' ? `${quantity} rate` : quantity,
      from: lowest - 0.06 * (highest - lowest),
      to: highest + 0.06 * (highest - lowest),
    }}
    curves={[{ colour: 'var(--source)', points: shape }]}
    band={{ axis: 'x', from: start, to: start + model.duration, name: 'within the run' }}
  />
  <Plot
    title="The pulse's spectrum against the band that the mesh carries"
    x={{
      label: `Frequency, Hz · ${aboveBand < 0.001 ? 'under 0.1' : brief(100 * aboveBand, 2)} % of peak above the band`,
      from: 0,
      to: spectrum[spectrum.length - 1][0],
    }}
    y={{ label: ofRate ? 'Spectrum of rate' : 'Spectrum', from: 0, to: 1.06 }}
    curves={[{ colour: 'var(--source)', points: spectrum }]}
    band={{ axis: 'x', from: 0, to: band, name: `mesh carries ${brief(band)} Hz` }}
  />
</PlotPair>

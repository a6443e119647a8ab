<script lang="ts">
  import { describeInstrument, type Observed } from '../../../../core/formats/recordings/observed.ts';
  import type { Study } from '../../../../core/seismograms/study.ts';

  let { observed, study, station }: { observed: Observed; study: Study; station: number } = $props();
  const instrument = $derived(observed.instrumentAt(station, study.processing.quantity));
  const traces = $derived(instrument ? study.channels.map((channel) => study.trace('overlay', station, channel)) : []);
  const text = $derived([...(instrument ? [describeInstrument(instrument, traces)] : []), ...observed.notes].join(' '));
</script>

<p class="muted" title={text}>{text}</p>

<style>
  p {
    order: 2;
    width: 100%;
    margin: 0;
    overflow: hidden;
    font-size: var(--text-small);
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>

<script lang="ts">
  import { least } from 'd3-array';
  import type { Figure, Zoom } from '../../../core/exports/figure/figure.ts';
  import { mapUnitOf } from '../../../core/exports/response/map-figure.ts';
  import type { Answer } from '../../../core/response/question.ts';
  import { getWorkbench } from '../state/workbench.svelte.ts';
  import FigureView from './FigureView.svelte';

  let { answer, figure, zoom = $bindable() }: { answer: Answer; figure: Figure; zoom: Zoom } = $props();
  const workbench = getWorkbench();

  function selectNearest(x: number, y: number, reach: number): void {
    const metres = mapUnitOf(answer);
    const distances = answer.stations.map(({ position }) =>
      Math.hypot(position[0] / metres - x, position[1] / metres - y),
    );
    const nearest = least(distances);
    if (nearest !== undefined && nearest <= reach) workbench.selectedStation = distances.indexOf(nearest);
  }
</script>

<FigureView {figure} onzoom={(wanted) => (zoom = wanted)} onpick={selectNearest} />

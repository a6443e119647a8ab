<script lang="ts">
  import { layOutChart } from '../../../core/solver/lab/chart-geometry.ts';
  import { type Chart, MODE_COLOURS } from '../../../core/solver/lab/charts.ts';

  const [LEFT, RIGHT, TOP, HEIGHT, BELOW] = [58, 14, 6, 130, 20];

  let { chart }: { chart: Chart } = $props();
  let room = $state(400);
  const width = $derived(Math.max(room - LEFT - RIGHT, 100));
  const { across, down, lines } = $derived(layOutChart(chart, width, HEIGHT));
</script>

<figure bind:clientWidth={room}>
  <figcaption class="clipped">{chart.title} <span class="muted">({chart.unit})</span></figcaption>
  <svg role="img" aria-label={chart.title} height={TOP + HEIGHT + BELOW}>
    <g transform="translate({LEFT} {TOP})">
      {#each across as { at, label } (at)}
        <line x1={at} x2={at} y2={HEIGHT} />
        <text x={at} y={HEIGHT + 15} text-anchor="middle">{label} s</text>
      {/each}
      {#each down as { at, label } (at)}
        <line x2={width} y1={at} y2={at} />
        <text x="-6" y={at + 4} text-anchor="end">{label}</text>
      {/each}
      {#each lines as { precision, points } (precision)}<polyline {points} stroke={MODE_COLOURS[precision]} />{/each}
    </g>
  </svg>
</figure>

<style>
  figure {
    min-width: 0;
    margin: 0;
  }
  figcaption {
    padding-left: 58px;
    font-weight: 600;
  }
  figcaption span {
    font-weight: normal;
  }
  svg {
    display: block;
    width: 100%;
  }
  line {
    stroke: var(--grid);
  }
  text {
    fill: var(--text-muted);
    font-size: var(--text-small);
  }
  polyline {
    fill: none;
    stroke-width: 1.3;
    stroke-linejoin: round;
  }
</style>

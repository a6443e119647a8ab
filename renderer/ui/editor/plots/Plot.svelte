<script lang="ts" module>
  /** `from` is the value at the left, or at the bottom. */
  export interface Axis {
    readonly label: string;
    readonly from: number;
    readonly to: number;
    readonly logarithmic?: boolean;
  }

  export interface Curve {
    readonly name?: string;
    readonly colour: string;
    readonly dashed?: boolean;
    readonly points: readonly (readonly [number, number])[];
  }

  /** A shaded stretch of one axis. */
  export interface Band {
    readonly axis: 'x' | 'y';
    readonly from: number;
    readonly to: number;
    readonly name?: string;
  }
</script>

<script lang="ts">
  import { brief, logTicks, ticks } from '../numbers.ts';

  interface Props {
    title: string;
    x: Axis;
    y: Omit<Axis, 'logarithmic'>;
    curves: readonly Curve[];
    band?: Band;
  }
  let { title, x, y, curves, band }: Props = $props();
  let width = $state(0);
  let height = $state(0);

  const top = 20;
  const bottom = $derived(height - 31);
  const yTicks = $derived(ticks(y.from, y.to, (bottom - top) / 26));
  const left = $derived(6 + 6.5 * Math.max(2, ...yTicks.map((value) => brief(value, 6).length)));
  const right = $derived(width - 10);
  const xTicks = $derived(x.logarithmic ? logTicks(x.from, x.to) : ticks(x.from, x.to, (right - left) / 36));
  const named = $derived(curves.filter(({ name }) => name));

  function across(value: number): number {
    const share = x.logarithmic
      ? Math.log(value / x.from) / Math.log(x.to / x.from)
      : (value - x.from) / (x.to - x.from);
    return left + share * (right - left);
  }

  function down(value: number): number {
    return bottom + ((value - y.from) / (y.to - y.from)) * (top - bottom);
  }

  function shade({ axis, from, to }: Band): { x: number; y: number; width: number; height: number } {
    const [x0, x1] =
      axis === 'x' ? [across(from), across(to)].map((at) => Math.min(Math.max(at, left), right)) : [left, right];
    const [y0, y1] = axis === 'y' ? [down(from), down(to)] : [top, bottom];
    return { x: x0, y: Math.min(y0, y1), width: Math.max(x1 - x0, 0), height: Math.abs(y1 - y0) };
  }
</script>

<div bind:clientWidth={width} bind:clientHeight={height}>
  {#if right > left && bottom > top && x.from !== x.to && y.from !== y.to}
    <svg role="img" aria-label={title} {width} {height}>
      <rect class="paper" x={left} y={top} width={right - left} height={bottom - top} />
      {#if band}<rect class="band" {...shade(band)} />{/if}
      {#each xTicks as value (value)}
        <path class="grid" d="M{Math.round(across(value)) + 0.5} {top}V{bottom}" />
        <text x={across(value)} y={bottom + 13} text-anchor="middle">{brief(value, 6)}</text>
      {/each}
      {#each yTicks as value (value)}
        <path class="grid" d="M{left} {Math.round(down(value)) + 0.5}H{right}" />
        <text x={left - 4} y={down(value) + 3.5} text-anchor="end">{brief(value, 6)}</text>
      {/each}
      {#each curves as { colour, dashed, points }, index (index)}
        <polyline
          stroke={colour}
          stroke-dasharray={dashed ? '3 4' : undefined}
          points={points.map(([a, b]) => `${across(a).toFixed(1)},${down(b).toFixed(1)}`).join(' ')}
        />
      {/each}
      <text x="0" y={top - 8}>{y.label}</text>
      <text x={right} y={top - 8} text-anchor="end">
        {#each named as { name, colour } (name)}<tspan class="name" dx="4" fill={colour}>{name}</tspan>{/each}
        {#if band?.name}<tspan fill="var(--accent)">{band.name}</tspan>{/if}
      </text>
      <text x={(left + right) / 2} y={height - 4} text-anchor="middle">{x.label}</text>
    </svg>
  {/if}
</div>

<style>
  div {
    position: relative;
    min-width: 0;
    height: 100%;
  }
  svg {
    position: absolute;
    fill: var(--text-muted);
    font-size: 10.5px;
  }
  .paper {
    fill: var(--canvas);
    stroke: var(--border);
  }
  .band {
    fill: var(--selection);
  }
  .grid {
    stroke: var(--border);
    stroke-opacity: 0.55;
  }
  .name {
    font-weight: 600;
  }
  polyline {
    fill: none;
    stroke-width: 1.6;
    stroke-linejoin: round;
  }
</style>

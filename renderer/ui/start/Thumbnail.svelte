<script lang="ts">
  import type { Model } from '../../../core/model/schema.ts';
  import { blockDiagram, DIAGRAM_SIZE } from './block-diagram.ts';

  const WAVEFRONTS = [14, 27, 42, 59, 78];

  let { model }: { model: Model } = $props();
  const { facets, face, source, stations } = $derived(blockDiagram(model));
  const clip = $props.id();
</script>

<svg viewBox="0 0 {DIAGRAM_SIZE.join(' ')}" aria-hidden="true">
  {#each facets as facet (facet)}
    <polygon class="facet" points={facet.points} style:color={facet.colour} />
  {/each}
  <clipPath id={clip}><polygon points={face} /></clipPath>
  <g clip-path="url(#{clip})">
    {#each WAVEFRONTS as radius (radius)}
      <circle class="front" cx={source[0]} cy={source[1]} r={radius} opacity={0.9 - radius / 110} />
    {/each}
  </g>
  {#each stations as station (station)}
    <path class="station" d="M{station.join(' ')}l-2.6-5h5.2z" />
  {/each}
  <path
    class="source"
    d="M{source.join(' ')}m0-7 1.9 4.6 4.9.3-3.8 3.2 1.2 4.8-4.2-2.6-4.2 2.6 1.2-4.8-3.8-3.2 4.9-.3z"
  />
</svg>

<style>
  svg {
    background: var(--panel-raised);
    border-bottom: 1px solid var(--border);
    stroke-linejoin: round;
  }
  .facet {
    fill: currentColor;
    stroke: currentColor;
    stroke-width: 0.6;
  }
  .front {
    fill: none;
    stroke: white;
    stroke-width: 1.3;
  }
  .station {
    fill: var(--receiver);
    stroke: var(--panel);
    stroke-width: 0.6;
  }
  .source {
    fill: var(--source);
    stroke: white;
    stroke-width: 0.8;
  }
</style>

<script lang="ts">
  import { scalarMoment, type SourceStrength } from '../../../../core/model/sources.ts';
  import { sizeText } from '../kinds/source-kinds.ts';
  import { lastDefined } from '../last-defined.ts';
  import { brief } from '../numbers.ts';
  import { nearestDoubleCouple } from '../plots/beachball.ts';
  import Beachball from '../plots/Beachball.svelte';

  let { strength, sized }: { strength: SourceStrength | undefined; sized: boolean } = $props();
  const orLast = lastDefined<SourceStrength>();
  const shown = $derived(orLast(strength));

  function describeCouple(source: SourceStrength): string {
    if ('force' in source) return '';
    const { planes, share } = nearestDoubleCouple(source.tensor);
    if (share < 0.995) return `${Math.round(100 * share)} % double couple`;
    const angles = planes.map(({ strike, dip, rake }) =>
      [Math.round(strike) % 360, dip, rake].map((angle) => brief(Math.round(angle))),
    );
    return angles.map((plane) => plane.join('/')).join(' and ');
  }
</script>

{#if shown}
  <figure class={{ stale: !strength }}>
    <Beachball strength={shown} />
    <figcaption>
      {#if sized}<strong>{sizeText(shown)}</strong>{/if}
      {#if sized && 'tensor' in shown}· {brief(scalarMoment(shown.tensor))} N·m{/if}
      <div class="muted" title="Strike/dip/rake of the two nodal planes">{describeCouple(shown)}</div>
    </figcaption>
  </figure>
{/if}

<style>
  figure {
    margin: 0;
    font-size: var(--text-small);
    line-height: 1.3;
    text-align: center;
  }
  figcaption {
    margin-top: 4px;
  }
  .stale {
    opacity: 0.5;
  }
</style>

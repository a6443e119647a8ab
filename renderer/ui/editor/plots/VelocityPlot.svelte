<script lang="ts">
  import { interfaceHeights } from '../../../../core/model/ground.ts';
  import type { Model } from '../../../../core/model/schema.ts';
  import Plot, { type Curve } from './Plot.svelte';

  const PROPERTIES = [
    { key: 'vp', name: 'vp', colour: 'var(--series-1)' },
    { key: 'vs', name: 'vs', colour: 'var(--series-2)' },
    { key: 'rho', name: 'ρ', colour: 'var(--series-3)' },
  ] as const;

  /** The profile under the middle of the domain. */
  let { model, selected }: { model: Model; selected: number } = $props();

  const depths = $derived.by(() => {
    const { x, y } = model.domain;
    const heights = interfaceHeights(model, (x[0] + x[1]) / 2, (y[0] + y[1]) / 2);
    return heights.map((z) => heights[0] - z);
  });
  const curves = $derived(
    PROPERTIES.map(({ key, name, colour }): Curve => ({
      name,
      colour,
      dashed: key === 'rho',
      points: model.layers.flatMap((layer, index) => [
        [layer[key] / 1000, depths[index]] as const,
        [layer[key] / 1000, depths[index + 1]] as const,
      ]),
    })),
  );
  const largest = $derived(Math.max(...curves.flatMap(({ points }) => points.map(([value]) => value))));
</script>

<Plot
  title="Speeds and density against depth, at the middle of the domain"
  x={{ label: 'km/s, g/cm³', from: 0, to: 1.1 * largest }}
  y={{ label: 'Depth, m', from: Math.max(...depths), to: 0 }}
  {curves}
  band={selected >= 0 && selected < model.layers.length
    ? { axis: 'y', from: depths[selected], to: depths[selected + 1] }
    : undefined}
/>

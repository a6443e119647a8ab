<script lang="ts">
  import { interfaceHeights } from '../../../../core/model/ground.ts';
  import { groundMaterials } from '../../../../core/model/ground-materials.ts';
  import type { Model } from '../../../../core/model/schema.ts';
  import { evenlySpaced } from '../../../../core/model/surface.ts';
  import { middleOf } from '../places.ts';
  import Plot, { type Curve } from './Plot.svelte';

  /** Through a layer that varies. */
  const SAMPLES = 120;
  const PROPERTIES = [
    { key: 'vp', name: 'vp', colour: 'var(--series-1)' },
    { key: 'vs', name: 'vs', colour: 'var(--series-2)' },
    { key: 'rho', name: 'ρ', colour: 'var(--series-3)' },
  ] as const;

  /** The profile under the middle of the domain. */
  let { model, selected }: { model: Model; selected: number } = $props();

  const [east, north] = $derived(middleOf(model.domain));
  const heights = $derived(interfaceHeights(model, east, north));
  const depths = $derived(heights.map((z) => heights[0] - z));
  const samples = $derived(
    groundMaterials(model).layers.flatMap((layer, index) =>
      evenlySpaced([heights[index], heights[index + 1]], layer.at ? SAMPLES : 2).map((z) => ({
        depth: heights[0] - z,
        material: layer.at?.(east, north, z) ?? layer,
      })),
    ),
  );
  const curves = $derived(
    PROPERTIES.map(({ key, name, colour }): Curve => ({
      name,
      colour,
      dashed: key === 'rho',
      points: samples.map(({ depth, material }) => [material[key] / 1000, depth]),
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

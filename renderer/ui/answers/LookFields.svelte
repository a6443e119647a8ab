<script lang="ts">
  import type { Model } from '../../../core/model/schema.ts';
  import { type Look, look as lookSchema } from '../../../core/model/schema/responses.ts';
  import { rounded } from '../editor/numbers.ts';
  import ActionMenu from '../widgets/ActionMenu.svelte';
  import { chooseLook, lookFor, USUAL_LOOK } from './choices.svelte.ts';

  const FIELDS: readonly { key: keyof Look; label: string; unit: string; scale: number; hint: string }[] = [
    {
      key: 'azimuth',
      label: 'Azimuth',
      unit: '°',
      scale: 1,
      hint: 'The way that the radar looks, clockwise from north',
    },
    { key: 'incidence', label: 'Incidence', unit: '°', scale: 1, hint: 'From the vertical, 0 to 90' },
    { key: 'wavelength', label: 'Wavelength', unit: 'cm', scale: 0.01, hint: 'Of the radar; a fringe is half of it' },
  ];
  const TYPICAL: Readonly<Record<string, Partial<Look>>> = {
    'Ascending orbit': { azimuth: USUAL_LOOK.azimuth },
    'Descending orbit': { azimuth: 360 - USUAL_LOOK.azimuth },
    'X band, 3.1 cm': { wavelength: 0.031 },
    'C band, 5.55 cm': { wavelength: USUAL_LOOK.wavelength },
    'L band, 24 cm': { wavelength: 0.24 },
  };

  const { model, withWavelength }: { model: Model; withWavelength: boolean } = $props();
  const look = $derived(lookFor(model));
  let refused = $state<keyof Look>();

  function change(key: keyof Look, value: number): void {
    const { data } = lookSchema.safeParse({ ...look, [key]: value });
    refused = data ? undefined : key;
    if (data) chooseLook(model, data);
  }

  const typical = Object.fromEntries(
    Object.entries(TYPICAL).map(([name, part]) => [name, () => chooseLook(model, { ...look, ...part })]),
  );
</script>

{#each FIELDS.filter(({ key }) => withWavelength || key !== 'wavelength') as { key, label, unit, scale, hint } (key)}
  {const shown = $derived(rounded(look[key] / scale, 9))}
  <label title={hint}>
    {label}
    <input
      type="number"
      step="any"
      aria-invalid={refused === key}
      bind:value={() => shown, (typed: number | null) => change(key, rounded((typed ?? NaN) * scale, 9))}
      onblur={({ currentTarget }) => {
        currentTarget.valueAsNumber = shown;
        refused = undefined;
      }}
    />
    <span class="muted">{unit}</span>
  </label>
{/each}
<ActionMenu text="Typical" label="Typical radars" actions={typical} />

<style>
  label {
    display: flex;
    align-items: center;
    gap: 4px;
  }
  input {
    width: 64px;
    padding-right: 2px;
  }
</style>

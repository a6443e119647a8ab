<script lang="ts">
  import { isotropicStiffness } from '../../../../core/model/anisotropy.ts';
  import type { FieldPath } from '../../../../core/model/input-error.ts';
  import { STIFFNESS_KEYS } from '../../../../core/model/schema/material.ts';
  import { choose, set, type Change } from '../document/changes.ts';
  import { listAt, numberAt, textAt, valueAt } from '../document/raw.ts';
  import CheckRow from '../fields/CheckRow.svelte';
  import Choice from '../fields/Choice.svelte';
  import Row from '../fields/Row.svelte';
  import Rows from '../fields/Rows.svelte';
  import Select from '../fields/Select.svelte';
  import { optionsOf, several } from '../fields/specs.ts';
  import {
    GRADIENT_ROWS,
    HETEROGENEITY_ROWS,
    materialColumns,
    stiffnessRows,
    THOMSEN_ROWS,
  } from '../kinds/material.ts';
  import { rounded } from '../numbers.ts';
  import { getSession } from '../session.svelte.ts';

  const SPEEDS = ['vp', 'vs', 'rho'] as const;
  const SYMMETRIES = optionsOf({ none: 'None', thomsen: 'Thomsen', stiffness: '21 constants' });

  /** All that a material may have. `speeds` is false where a table shows those. */
  let { path, speeds = true }: { path: FieldPath; speeds?: boolean } = $props();
  const session = getSession();
  const material = $derived(valueAt(session.data, path));
  const has = (key: string): boolean => valueAt(material, [key]) !== undefined;
  const grids = $derived(listAt(session.data, ['volumes']).map((volume) => textAt(volume, ['name'])));
  const [vp, vs, rho] = $derived(
    SPEEDS.map((key) => numberAt(material, [key]) ?? numberAt(session.good?.model, [...path, key]) ?? 0),
  );
  const symmetry = $derived(SYMMETRIES.find(({ key }) => has(key))?.key ?? 'none');
  const qualities = $derived({
    ...(has('qKappa') ? { Qκ: 'qKappa' } : { Qp: 'qp' }),
    ...(has('qMu') ? { Qμ: 'qMu' } : { Qs: 'qs' }),
  });

  function ownSpeeds(): Change[] {
    return [vp, vs, rho].map((value, at) => set([...path, SPEEDS[at]], rounded(value, 5)));
  }

  function takeValues(grid: string): void {
    if (!grid) session.edit([set([...path, 'volume'], undefined), ...ownSpeeds()]);
    else session.edit(choose(path, 'volume', grid, [...SPEEDS, 'gradient', 'stiffness']));
  }

  function takeSymmetry(key: string): void {
    const constants = isotropicStiffness({ vp, vs, rho }).map(
      (value, at) => [STIFFNESS_KEYS[at], rounded(value, 6)] as const,
    );
    const value =
      key === 'thomsen'
        ? { epsilon: 0.1, delta: 0.05, gamma: 0.1 }
        : Object.fromEntries(constants.filter(([, size]) => size));
    session.edit([
      ...(symmetry === 'stiffness' ? ownSpeeds() : []),
      key === 'none'
        ? set([...path, symmetry], undefined)
        : choose(path, key, value, ['thomsen', 'stiffness', ...(key === 'stiffness' ? ['vp', 'vs'] : [])]),
    ]);
  }
</script>

{#if grids.length > 0 || has('volume')}
  <Row label="Values from" paths={[[...path, 'volume']]}>
    <Select
      label="Values from"
      path={[...path, 'volume']}
      options={[{ key: '', label: 'Its own numbers' }, ...grids.filter(Boolean).map((key) => ({ key, label: key }))]}
      value={textAt(material, ['volume'])}
      onchoose={takeValues}
    />
  </Row>
{/if}
{#if speeds && !has('volume')}
  <Rows
    base={path}
    rows={[
      {
        label: 'Material',
        numbers: materialColumns(material).map((column) => ({
          ...column,
          caption: column.caption.replace('Density', 'ρ'),
        })),
      },
    ]}
  />
{/if}
{#if vs > 0 || has('volume')}
  <Rows base={path} rows={[several('Quality', qualities, '', { blank: 'no loss' })]} />
  <Row label="Anisotropy">
    <Choice label="Anisotropy" options={SYMMETRIES} value={symmetry} onchoose={takeSymmetry} />
  </Row>
{/if}
{#if symmetry === 'thomsen'}
  <Rows base={[...path, 'thomsen']} rows={THOMSEN_ROWS} />
{:else if symmetry === 'stiffness'}
  <Rows base={[...path, 'stiffness']} rows={stiffnessRows(Array.isArray(valueAt(material, ['stiffness'])))} />
{/if}
{#if has('gradient') || !(has('volume') || has('stiffness'))}
  <CheckRow
    label="Gradient"
    caption="Changes with depth"
    path={[...path, 'gradient']}
    first={() => ({ vp: 0.1, ...(vs > 0 && { vs: 0.05 }) })}
  >
    <Rows base={[...path, 'gradient']} rows={GRADIENT_ROWS} />
  </CheckRow>
{/if}
<CheckRow
  label="Scattering"
  caption="Random von Kármán heterogeneity"
  path={[...path, 'heterogeneity']}
  first={() => ({ sigma: 0.05, length: rounded((session.frame.x[1] - session.frame.x[0]) / 10, 1) })}
>
  <Rows base={[...path, 'heterogeneity']} rows={HETEROGENEITY_ROWS} />
</CheckRow>

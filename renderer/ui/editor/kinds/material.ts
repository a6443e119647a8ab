import { STIFFNESS_KEYS } from '../../../../core/model/schema/material.ts';
import { isRecord, valueAt } from '../document/raw.ts';
import { AUTO, choice, several, single, type Column, type RowSpec } from '../fields/specs.ts';

const USUAL_ROCK = { vp: 5000, vs: 2900, rho: 2600 };
const NOT_MATERIAL = ['name', 'thickness', 'bottom', 'elements', 'group'];

/** The speeds and density of a material. A grid gives all three, and the 21 constants give the speeds. */
export function materialColumns(material: unknown): Column[] {
  const fromGrid = valueAt(material, ['volume']) === undefined ? undefined : 'grid';
  const blank = fromGrid ?? (valueAt(material, ['stiffness']) === undefined ? undefined : AUTO.blank);
  return [
    { path: ['vp'], caption: 'vp', unit: 'm/s', blank },
    { path: ['vs'], caption: 'vs', unit: 'm/s', blank },
    { path: ['rho'], caption: 'Density', unit: 'kg/m³', blank: fromGrid },
  ];
}

/** The material of a layer, without its name, base or mesh. */
export function materialOf(layer: unknown): object {
  const entries = Object.entries(isRecord(layer) ? layer : {}).filter(([key]) => !NOT_MATERIAL.includes(key));
  return { ...(valueAt(layer, ['volume']) === undefined && USUAL_ROCK), ...Object.fromEntries(entries) };
}

const ZERO = { blank: '0', step: 0.01 };

export const THOMSEN_ROWS: readonly RowSpec[] = [
  several('Thomsen', { ε: 'epsilon', δ: 'delta', γ: 'gamma' }, '', ZERO),
  several('Axis', { tilt: 'tilt', azimuth: 'azimuth' }, '°', { ...ZERO, step: 1, hint: 'vp and vs hold along it' }),
];

/** The constants in rows of three, in GPa. A model may list them in order or by name. */
export function stiffnessRows(areListed: boolean): RowSpec[] {
  return Array.from({ length: STIFFNESS_KEYS.length / 3 }, (_, row) => {
    const keys = [0, 1, 2]
      .map((at) => 3 * row + at)
      .map((at) => [STIFFNESS_KEYS[at], [areListed ? at : STIFFNESS_KEYS[at]]] as const);
    return several(row ? '' : 'Constants', Object.fromEntries(keys), 'GPa', {
      scale: 1e9,
      blank: areListed ? undefined : '0',
    });
  });
}

export const GRADIENT_ROWS: readonly RowSpec[] = [
  several('Per metre', { vp: 'vp', vs: 'vs', ρ: 'rho' }, '', { ...ZERO, step: 0.1 }),
  several('', { Qp: 'qp', Qs: 'qs' }, '', ZERO),
  single('Exponent', 'exponent', '', { blank: '1', step: 0.1, hint: 'The power of the depth' }),
  choice('Depth from', 'from', { top: 'Its own top', ground: 'The ground' }, 'top'),
];

export const HETEROGENEITY_ROWS: readonly RowSpec[] = [
  single('Deviation', 'sigma', '%', { scale: 0.01, step: 0.5, hint: 'Of the speeds' }),
  {
    label: 'Correlation',
    numbers: [
      { path: ['length'], caption: 'length', unit: 'm' },
      { path: ['verticalLength'], caption: 'along z', unit: 'm', blank: 'same' },
    ],
  },
  single('Hurst', 'hurst', '', { blank: '0.3', step: 0.1, hint: 'The smaller, the rougher' }),
  single('Density', 'density', '', { blank: '0.8', step: 0.1, hint: 'Its change over that of the speeds' }),
  single('Shortest', 'shortest', 'm', { ...AUTO, hint: 'The shortest wavelength kept' }),
  single('Seed', 'seed', '', { blank: '1', step: 1 }),
];

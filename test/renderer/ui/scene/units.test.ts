import { expect, test } from 'vitest';
import { fileName } from '../../../../renderer/ui/scene/export.ts';
import { formatCoordinate, formatQuantity, formatTime, roundDown } from '../../../../renderer/ui/scene/units.ts';

test.each([
  [0, 'm/s', '0 m/s'],
  [2600, 'kg/m³', '2600 kg/m³'],
  [0.0421, 'm/s', '42.1 mm/s'],
  [3e-5, 'm/s²', '30 µm/s²'],
  [2e-17, 'm/s', '20 × 10⁻¹⁸ m/s'],
  [4.5e-7, '1/s', '450 × 10⁻⁹ s⁻¹'],
])('%d %s reads %s', (value, unit, text) => {
  expect(formatQuantity(value, unit)).toBe(text);
});

test('times and coordinates have the decimals that their steps need, and no negative zero', () => {
  expect([formatTime(1.23456, 0.05), formatTime(0.0123456, 0.0004), formatTime(-1e-17, 0.5)]).toEqual([
    '1.23 s',
    '0.0123 s',
    '0.0 s',
  ]);
  expect([formatCoordinate(-1804, 7000), formatCoordinate(12.34, 500)]).toEqual(['−1.80 km', '12 m']);
});

test('scale bars have round lengths', () => {
  expect([1, 1.9, 4999, 5000, 0.031].map(roundDown)).toEqual([1, 1, 2000, 5000, 0.02]);
});

test('a model’s name makes a safe file name', () => {
  expect(fileName('../Évora: run #2?', 'up', '.png')).toBe('évora-run-2-up.png');
  expect(fileName('***', 'pgv', '.png')).toBe('model-pgv.png');
  expect(fileName('x'.repeat(900), 'up', '.mp4')).toHaveLength(67);
});

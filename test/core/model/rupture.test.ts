import { expect, test } from 'vitest';
import { cutFault } from '../../../core/model/rupture.ts';
import { modelWith } from './fixtures.ts';

const FAULT = { strike: 0, dip: 90, rake: 0, length: 6000, width: 1500, slip: 1, ruptureSpeed: 3000 };

test.each([
  ['a twelfth of a wave apart when it is deep', 2000, 250],
  ['a quarter of its depth apart when it is shallow', 400, 100],
  ['no more than 2,500 when it breaks the ground', 0, 60],
])('a fault’s subfaults are %s', (_, depth, spacing) => {
  const subfaults = cutFault(modelWith({ frequency: 1 }), FAULT, { x: 0, y: 0, depth }, 3500);
  expect(subfaults).toHaveLength((6000 * 1500) / spacing ** 2);
});

import { expect, test } from 'vitest';
import { readMatrixMarket } from '../../../core/formats/matrix-market.ts';
import { multiplySparse } from '../../../core/model/sparse-matrix.ts';

const read = (text: string) => readMatrixMarket(new TextEncoder().encode(text), 'a.mtx');
const banner = (kind: string) => `%%MatrixMarket matrix coordinate ${kind}\n`;

function productOf(text: string) {
  const product = new Float64Array(2);
  multiplySparse(read(text).matrix, product, [1, 10]);
  return [...product];
}

test.each([
  [`${banner('real general')}% a comment\n\n2 2 3\n2 2 -1.5e0\n1 2 2\n1 2 1`, [30, -15]],
  [`\uFEFF${banner('Real Symmetric')}2 2 2\n1 1 4\n2 1 3\n`.replaceAll('\n', '\r\n'), [34, 3]],
  [`${banner('integer skew-symmetric')}2 2 1\n2 1 3\n`, [-30, 3]],
  [`${banner('pattern general')}2 2 1\n2 1\n`, [0, 1]],
])('%j is read', (text, product) => expect(productOf(text)).toEqual(product));

test.each([
  ['2 2 1\n1 1 1\n', /a.mtx:1: This is not a Matrix Market file/],
  [`${banner('complex general')}2 2 1\n1 1 1 0\n`, /:1: .*complex.* is not read/],
  [`${banner('real general')}2 3 1\n1 1 1\n`, /:2: The matrix is not square/],
  [`${banner('real general')}2 2 1\n0 1 1\n`, /:3: The row is 0/],
  [`${banner('real general')}2 2 1\n1 1 1,5\n`, /:3: .*decimal point/],
  [`${banner('real general')}2 2 2\n1 1\n2 2 1\n`, /:3: The line has too few/],
  [`${banner('real general')}2 2 2\n1 1 1\n`, /ends too soon/],
  [`${banner('real general')}2 2 90000000\n1 1 1\n`, /ends too soon/],
  [`${banner('real general')}2 2 1\n1 1 1\n2 2 1\n`, /:4: There are more than/],
  [`${banner('real symmetric')}2 2 2\n1 2 1\n2 1 1\n`, /:4: .*both sides/],
])('%j is refused', (text, message) => expect(() => read(text)).toThrow(message));

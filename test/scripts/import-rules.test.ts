import { ESLint } from 'eslint';
import ts from 'typescript-eslint';
import { expect, test } from 'vitest';
import { ROOT } from '../../scripts/toolchain/system.ts';

const eslint = new ESLint({
  cwd: ROOT,
  overrideConfig: ts.configs.disableTypeChecked,
  ruleFilter: ({ ruleId }) => ruleId.startsWith('no-restricted-'),
});

async function complaints(filePath: string, code: string) {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  return messages.map(({ ruleId }) => ruleId);
}

test.each([
  ['core/model/a.ts', 'node:fs'],
  ['core/formats/specfem/a.ts', 'path'],
  ['core/solver/a.ts', 'electron'],
  ['core/a.ts', '../main/io/b.ts'],
  ['core/model/a.ts', '../mesh/b.ts'],
  ['core/mesh/a.ts', '../solver/b.ts'],
  ['core/formats/specfem/a.ts', '../../solver/b.ts'],
  ['core/solver/gpu/a.ts', '../../formats/b.ts'],
  ['core/formats/a.ts', '../exports/b.ts'],
  ['main/store/a.ts', 'electron'],
  ['main/store/a.ts', '../app/b.ts'],
  ['main/cli/a.ts', '../app/b.ts'],
  ['renderer/ui/a.ts', '../../main/app/b.ts'],
  ['renderer/ui/a.ts', 'node:fs'],
])('%s may not import %s', async (file, target) => {
  expect(await complaints(file, `import { b } from '${target}';`)).toEqual(['no-restricted-imports']);
});

test.each([
  ['core/solver/gpu/a.ts', '../../mesh/b.ts'],
  ['core/formats/a.ts', '../model/b.ts'],
  ['main/cli/a.ts', '../store/b.ts'],
  ['renderer/engine/a.ts', '../../core/solver/b.ts'],
])('%s may import %s', async (file, target) => {
  expect(await complaints(file, `import { b } from '${target}';`)).toEqual([]);
});

test.each(['document', 'window', 'navigator', 'process', 'Buffer'])('core may not use %s', async (name) => {
  expect(await complaints('core/model/a.ts', `export const a = ${name};`)).toEqual(['no-restricted-globals']);
});

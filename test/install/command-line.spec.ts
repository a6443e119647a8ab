import { copyFileSync, existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { softwareAdapterEnvironment } from '../../scripts/toolchain/lavapipe.ts';
import { ROOT, toolCommand } from '../../scripts/toolchain/system.ts';
import { expect, readRecord } from '../e2e/fixtures.ts';
import { attempt, succeed, test } from './outside.ts';

const EXAMPLE = 'node_modules/lobatto/resources/examples/first-light.yaml';
const LOBATTO = 'node_modules/.bin/lobatto';

function install(folder: string, ...packages: string[]) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, 'package.json'),
    '{ "type": "module", "allowScripts": { "node": true, "lobatto": true } }',
  );
  succeed(folder, ['npm', 'install', '--no-audit', '--no-fund', ...packages]);
}

function expectToWork(folder: string, env?: NodeJS.ProcessEnv) {
  expect(existsSync(join(folder, 'node_modules', 'electron'))).toBe(false);
  succeed(folder, [LOBATTO, 'run', EXAMPLE, '--out', 'out', '--save', 'study.lobatto'], env);
  expect(readRecord(join(folder, 'out')).status).toBe('done');
  succeed(folder, [LOBATTO, 'export', 'study.lobatto', '--format', 'sac,asdf', '--out', 'exported'], env);
  const { worst, stations } = JSON.parse(succeed(folder, [LOBATTO, 'compare', 'out', 'out', '--json'], env));
  expect([worst, stations.length]).toEqual([0, 9]);
  expect(readdirSync(join(folder, 'exported'), { recursive: true }).filter((name) => /sac$/i.test(name))).toHaveLength(
    27,
  );
}

test('the tarball gives the command and the library, on the oldest Node that it claims', async ({ outside }) => {
  const tarball = succeed(ROOT, ['npm', 'pack', '--silent', '--pack-destination', outside]).trim();
  const folder = join(outside, 'user');
  install(folder, join(outside, tarball));
  const withNode = (version: string) => {
    install(join(outside, version), `node@${version}`);
    return { PATH: [join(outside, version, 'node_modules', 'node', 'bin'), process.env.PATH].join(delimiter) };
  };

  const tooOld = attempt(folder, [LOBATTO, '--version'], withNode('18'));
  expect(tooOld).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^Lobatto needs Node 22\.\d+ or newer, and this is 18/),
  });
  const oldest = { ...withNode(`${/needs Node (\S+)/.exec(tooOld.stderr)![1]}.0`), ...softwareAdapterEnvironment() };
  expectToWork(folder, oldest);
  expect(succeed(folder, [LOBATTO, 'devices'], oldest).match(/passed/g)).toHaveLength(3);

  copyFileSync(join(import.meta.dirname, 'script.ts'), join(folder, 'script.ts'));
  succeed(folder, [...toolCommand('tsc'), '--strict', '--module', 'nodenext', '--target', 'es2022', 'script.ts']);
  for (const backend of ['auto', 'gpu'])
    expect(succeed(folder, ['node', 'script.js', backend], oldest)).toMatch(/^\d+ elements\n9 stations read back\n$/);
});

test('a git URL gives the command, as last committed', ({ outside }) => {
  install(outside, `git+${pathToFileURL(ROOT).href}`);
  expectToWork(outside, { PATH: [dirname(process.execPath), process.env.PATH].join(delimiter) });
});

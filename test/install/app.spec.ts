import { flipFuses, FuseV1Options, FuseVersion, getCurrentFuseWire } from '@electron/fuses';
import { join } from 'node:path';
import { ROOT } from '../../scripts/toolchain/system.ts';
import { expect, exportRun, modelTitle, readColumns, readRecord, run } from '../e2e/fixtures.ts';
import { succeed, test } from './outside.ts';

test('the packaged app has its fuses set, runs an example and exports it', async ({ launch, outside }) => {
  test.skip(process.platform !== 'linux', 'the place of the program is known for Linux only');
  succeed(ROOT, ['npm', 'run', 'package', '--', '--dir', `-c.directories.output=${outside}`]);
  const packaged = join(outside, 'linux-unpacked', 'lobatto-app');

  const wire = await getCurrentFuseWire(packaged);
  const fuse = (name: keyof typeof FuseV1Options) => String.fromCharCode(wire[FuseV1Options[name]]);
  for (const name of [
    'RunAsNode',
    'EnableNodeOptionsEnvironmentVariable',
    'EnableNodeCliInspectArguments',
    'GrantFileProtocolExtraPrivileges',
  ] as const)
    expect(fuse(name), name).toBe('0');
  expect([fuse('OnlyLoadAppFromAsar'), fuse('EnableEmbeddedAsarIntegrityValidation')]).toEqual(['1', '1']);
  // Playwright drives an app through the inspector, so this copy has that one fuse put back.
  await flipFuses(packaged, { version: FuseVersion.V1, [FuseV1Options.EnableNodeCliInspectArguments]: true });

  const app = await launch({ packaged, args: ['--example'] });
  expect(await app.electron.evaluate(({ app: own }) => own.isPackaged && own.getAppPath())).toContain(outside);
  await expect(modelTitle(app.page)).toHaveText('First light');
  await run(app, 1);
  const folder = await exportRun(app, join(outside, 'exports'));
  expect(readRecord(folder).status).toBe('done');
  expect(Math.max(...readColumns(join(folder, 'seismograms', 'XX.L01.csv'))[1])).toBeGreaterThan(1e-4);
  await app.quit();
});

// Measures the real app. `npm run bench:app -- [PART...] [--seconds N] [--real-gpu]`; docs/app.md describes the figures.
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Figure } from './app/bench/figure.ts';
import { largeRun, manyRuns } from './app/bench/opening.ts';
import { againstCommandLine, liveView, longRun } from './app/bench/running.ts';
import { AppDriver } from './app/driver.ts';
import { buildCli } from './tasks/build.ts';

const { values, positionals } = parseArgs({
  options: { seconds: { type: 'string', default: '30' }, 'real-gpu': { type: 'boolean' } },
  allowPositionals: true,
});

const PARTS: Readonly<Record<string, (app: AppDriver, folder: string) => Promise<Figure[]>>> = {
  project: manyRuns,
  traces: largeRun,
  live: liveView,
  speed: (app, folder) => againstCommandLine(app, folder, values['real-gpu']),
  long: (app, folder) => longRun(app, folder, Number(values.seconds)),
};

function print({ name, value, unit, limit }: Figure): void {
  const verdict = limit === undefined ? '' : `${value <= limit ? 'within' : 'PAST'} ${limit} ${unit}`;
  console.log(`${name.padEnd(50)}${Number(value.toPrecision(3)).toString().padStart(7)} ${unit.padEnd(4)}${verdict}`);
}

/** Each part has an app of its own, so that none finds the caches of another. */
async function measure(part: string): Promise<Figure[]> {
  const folder = mkdtempSync(join(tmpdir(), 'lobatto-bench-'));
  const app = await AppDriver.launch(join(folder, 'home'), { realGpu: values['real-gpu'] });
  try {
    app.page.setDefaultTimeout(120_000);
    await app.settle();
    return await PARTS[part](app, folder);
  } finally {
    await app.quit();
    rmSync(folder, { recursive: true });
  }
}

const parts = positionals.length ? positionals : Object.keys(PARTS);
if (!parts.every((part) => Object.hasOwn(PARTS, part)) || !(Number(values.seconds) > 0)) {
  console.error(`Usage: npm run bench:app -- [${Object.keys(PARTS).join('|')}]... [--seconds N] [--real-gpu]`);
  process.exit(2);
}
await buildCli();
console.log(`${availableParallelism()} cores of ${cpus()[0].model}; ${values['real-gpu'] ? 'its GPU' : 'SwiftShader'}`);
for (const part of parts) {
  const figures = await measure(part);
  console.log(`\n${part} (load average ${loadavg()[0].toFixed(1)})`);
  figures.forEach(print);
  if (figures.some(({ value, limit = Infinity }) => value > limit)) process.exitCode = 1;
}

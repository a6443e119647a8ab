import { execFile } from 'node:child_process';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import type { RunRecord } from '../../../core/solver/run-types.ts';
import type { Settings } from '../../../main/app/settings-schema.ts';
import { Project } from '../../../main/store/project.ts';
import { CLI } from '../../tasks/build.ts';
import { findElectron } from '../../toolchain/electron.ts';
import type { AppDriver } from '../driver.ts';
import type { Figure } from './figure.ts';
import { writeModel } from './models.ts';
import { keyDelays, median } from './stopwatches.ts';

const PAIRS = 7;
const KEYS = 20;
const KEY_INTERVAL_MS = 150;
/** Caches and heaps reach their working size in the first part of a run. */
const WARM_UP_SECONDS = 15;

async function importInto(app: AppDriver, project: string, model: string, name: string): Promise<void> {
  await app.answerDialogs(project);
  await app.menu('File', 'New Project…');
  await app.page.getByRole('heading', { name: 'Model 1' }).waitFor();
  await app.answerDialogs(model);
  await app.menu('File', 'Import Model File…');
  await app.page.getByRole('heading', { name }).waitFor();
}

async function startRun(app: AppDriver, number: number, settings: Partial<Settings>): Promise<void> {
  await app.changeSettings(settings);
  await app.menu('Run', 'Run Model');
  await app.page.getByRole('heading', { name: `Run ${number}`, exact: true }).waitFor();
}

async function loopSecondsOf(app: AppDriver, project: Project, run: number, watched: boolean): Promise<number> {
  await startRun(app, run, { backend: 'gpu', recordWavefield: watched });
  if (!watched) await app.menu('View', 'Runs');
  await app.page.getByRole('button', { name: `Cancel run ${run}` }).waitFor({ state: 'hidden', timeout: 0 });
  const record = project.runs.details(run)?.record;
  if (record?.status !== 'done') throw new Error(`Run ${run} did not end well: ${project.runs.summary(run).error}`);
  await app.settle();
  return record.loopSeconds;
}

/** Runs one model by turns in the hidden window and on the command line, which is given the app's SwiftShader. */
export async function againstCommandLine(app: AppDriver, folder: string, realGpu?: boolean): Promise<Figure[]> {
  const [path, model] = [
    join(folder, 'Speed.lobatto'),
    writeModel(folder, 'Timed', 20, { frequency: 1.4, duration: 4 }),
  ];
  await importInto(app, path, model, 'Timed');
  const project = new Project(path);
  const swiftShader = join(dirname(findElectron() ?? ''), 'vk_swiftshader_icd.json');
  const env = { ...process.env, ...(!realGpu && { VK_ICD_FILENAMES: swiftShader }) };
  const shares: number[] = [];
  for (let run = 1; run <= PAIRS; run++) {
    const own = await loopSecondsOf(app, project, run, false);
    const variant = project.runs.details(run)?.setup.variant ?? '';
    const args = [CLI, 'run', model, '--out', join(folder, 'out'), '--backend', 'gpu', '--variant', variant, '--json'];
    const { stdout } = await promisify(execFile)(process.execPath, args, { env });
    shares.push((100 * (JSON.parse(stdout) as RunRecord).loopSeconds) / own);
  }
  project.close();
  return [
    { name: "Speed that the app lacks of the command line's", value: 100 - median(shares), unit: '%', limit: 10 },
    { name: '  spread over the pairs of runs', value: Math.max(...shares) - Math.min(...shares), unit: '%' },
  ];
}

/** Runs by turns with no frames and nothing on show, and with the waves and the traces growing on the screen. */
export async function liveView(app: AppDriver, folder: string): Promise<Figure[]> {
  const path = join(folder, 'Live.lobatto');
  await importInto(app, path, writeModel(folder, 'Watched', 20, { frequency: 1.4, duration: 4 }), 'Watched');
  const project = new Project(path);
  let runs = 0;
  const loopSeconds = (watched: boolean): Promise<number> => loopSecondsOf(app, project, ++runs, watched);
  // The first run compiles the shaders of the solver and of the view.
  await loopSeconds(true);
  const [bare, watched]: number[][] = [[], []];
  for (let pair = 0; pair < PAIRS; pair++) {
    bare.push(await loopSeconds(false));
    watched.push(await loopSeconds(true));
  }
  project.close();
  const costs = watched.map((seconds, pair) => 100 * (seconds / bare[pair] - 1));
  return [
    { name: 'Time loop, unwatched and with no frames', value: median(bare), unit: 's' },
    { name: 'Cost of frames and the live view', value: median(costs), unit: '%', limit: 10 },
    { name: '  spread over the pairs of runs', value: Math.max(...costs) - Math.min(...costs), unit: '%' },
  ];
}

async function typingDelays(app: AppDriver): Promise<number[]> {
  const { page } = app;
  await app.menu('View', 'Model');
  await page.getByRole('textbox', { name: /^Frequency/ }).fill('2.');
  await app.settle();
  return keyDelays(page, async () => {
    for (let key = 0; key < KEYS; key++) {
      await page.keyboard.press(key % 2 ? 'Backspace' : '5');
      await page.waitForTimeout(KEY_INTERVAL_MS);
    }
  });
}

/** The resident megabytes of all the app's processes, once the pages have collected their garbage. */
async function megabytesInUse(app: AppDriver): Promise<number> {
  for (const page of app.electron.windows()) await page.requestGC();
  const metrics = await app.electron.evaluate(({ app: own }) => own.getAppMetrics());
  return metrics.reduce((sum, { memory }) => sum + memory.workingSetSize, 0) / 1000;
}

export async function longRun(app: AppDriver, folder: string, seconds: number): Promise<Figure[]> {
  // Several times as long as it is watched, on one core, so that frames keep coming.
  const model = writeModel(folder, 'Long', 20, { frequency: 2, duration: 6 * (WARM_UP_SECONDS + seconds) });
  await importInto(app, join(folder, 'Long.lobatto'), model, 'Long');
  const atRest = await typingDelays(app);
  await startRun(app, 1, { backend: 'cpu', recordWavefield: true });
  await app.page.waitForTimeout(1000 * WARM_UP_SECONDS);
  const before = await megabytesInUse(app);
  await app.page.waitForTimeout(1000 * seconds);
  const after = await megabytesInUse(app);
  const underWay = await typingDelays(app);
  await app.page.getByRole('button', { name: 'Cancel run 1' }).click();
  return [
    { name: 'Key to frame, at rest: median', value: median(atRest), unit: 'ms' },
    { name: 'Key to frame, during a run: median', value: median(underWay), unit: 'ms', limit: 100 },
    { name: 'Key to frame, during a run: longest', value: Math.max(...underWay), unit: 'ms' },
    { name: 'Memory of all processes, during a run', value: before, unit: 'MB' },
    { name: `  growth over the next ${seconds} s`, value: 100 * (after / before - 1), unit: '%', limit: 5 },
  ];
}

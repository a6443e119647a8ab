// A numbered series of changes to a project, whose content follows from the number, and how to tell that each is there.
import { deepStrictEqual, ok } from 'node:assert';
import { MIGRATIONS } from '../../main/store/migrations.ts';
import type { Project } from '../../main/store/project.ts';
import { headerOf, recordOf, setup, textOnly } from '../main/store/samples.ts';

const [STATIONS, SAMPLES, CHUNKS] = [20, 200, 3];

const fileOf = (n: number) => Uint8Array.from({ length: 100_000 }, (_, at) => Math.imul(at + 1, 7919 * n + 1) >>> 11);
const documentOf = (n: number) => ({ text: `model ${n}`, files: new Map([['ground.bin', fileOf(n)]]) });
const idOf = (project: Project, name: string) => project.models.list().find((model) => model.name === name)?.id;

interface Change {
  make(project: Project, n: number): Promise<unknown> | void;
  check(project: Project, n: number): Promise<void> | void;
}

const importModel: Change = {
  make: (project, n) => project.findOrAddModel(`model ${n}`, documentOf(n)),
  check: async (project, n) => deepStrictEqual(await project.loadModel(idOf(project, `model ${n}`)!), documentOf(n)),
};

const editModel: Change = {
  make({ models }, n) {
    const id = models.list().at(0)!.id;
    models.save(id, models.list()[0].name, { ...models.read(id), text: `edit ${n}` });
  },
  check: ({ models }, n) => ok(Number(models.read(models.list()[0].id).text.split(' ')[1]) >= n),
};

const addRun: Change = {
  async make({ models, runs, results }, n) {
    const run = runs.create(models.create(`ran ${n}`, textOnly(`ran ${n}`), 'Created'));
    runs.saveSetup(run, setup, headerOf(STATIONS, CHUNKS * SAMPLES));
    for (let firstSample = 0; firstSample < CHUNKS * SAMPLES; firstSample += SAMPLES) {
      const velocity = new Float64Array(3 * STATIONS * SAMPLES).fill(n);
      await results.addTraces(run, { firstSample, sampleCount: SAMPLES, data: { velocity } });
    }
    runs.finish(run, recordOf('done'));
  },
  async check(project, n) {
    const model = idOf(project, `ran ${n}`);
    const run = project.runs.list().find(({ modelId, status }) => modelId === model && status === 'done')!;
    const { data } = await project.results.traces(run.id);
    deepStrictEqual(data.velocity, new Float64Array(3 * STATIONS * SAMPLES * CHUNKS).fill(n));
  },
};

const deleteModel: Change = {
  async make(project, n) {
    project.models.setDeleted(await project.findOrAddModel(`model ${n}`, documentOf(n)), true);
    await project.emptyTrash();
  },
  check: (project, n) => ok(idOf(project, `model ${n}`) === undefined),
};

/** They apply to a project that has a first model to edit. */
export const change = (n: number) => [editModel, importModel, addRun, deleteModel][n % 4];

/** The real formats and one more, which rewrites the largest table as a real one might. */
export const NEXT_MIGRATIONS = [
  ...MIGRATIONS,
  `CREATE TABLE moved AS SELECT * FROM trace_chunks; DELETE FROM trace_chunks;
   INSERT INTO trace_chunks SELECT * FROM moved; DROP TABLE moved;`,
];

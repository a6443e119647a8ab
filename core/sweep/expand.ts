import { cross, group, range } from 'd3-array';
import { locateProblems, type ModelDocument, modelFromData, readModel, writeModel } from '../formats/model-file.ts';
import { ModelYaml } from '../formats/model-yaml.ts';
import { type Fields, fieldsOf } from '../formats/raw-model.ts';
import { tooMany } from '../model/rules/common.ts';
import { asWritten } from '../model/file-findings.ts';
import { describeField, describeProblem, InputError, type Problem } from '../model/input-error.ts';
import { LIMITS } from '../model/limits.ts';
import type { Model, ModelFiles } from '../model/schema.ts';
import { hasPlaneWave } from '../model/sources.ts';
import { variationCount } from '../model/rules/sweep.ts';
import { refuse } from '../model/validate.ts';
import { type Plan, planRun } from '../solver/plan.ts';
import type { DeviceProfile } from '../solver/run-types.ts';
import { type Axis, axesOf, withSeed } from './axes.ts';
import { withValue } from './parameters.ts';
import { type Demands, demandsOf, mergeDemands } from './shared-mesh.ts';
import { withShot } from './shots.ts';
import type { SweepOutline, SweepRun } from './sweep.ts';

/** A run with its model file, which stands alone but for the sweep's files. */
export interface PlannedRun extends SweepRun {
  readonly text: string;
  readonly plan: Omit<Plan, 'grid'>;
}

export interface Sweep extends SweepOutline {
  readonly runs: PlannedRun[];
  readonly files: ModelFiles;
}

/** A variation of each axis, by its index. An axis that has none is left as written. */
type Choices = readonly (number | undefined)[];

/** Makes the data of a model's variations. */
class Variator {
  readonly axes: readonly Axis[];
  readonly #data: Fields;
  readonly #files: ModelFiles;
  #last: { readonly key: string; readonly model: Model } | undefined;

  constructor(data: Fields, model: Model, files: ModelFiles) {
    this.axes = axesOf(data, model);
    this.#data = data;
    this.#files = files;
  }

  labelOf(choices: Choices): string {
    return choices.flatMap((choice, axis) => this.axes[axis].variations[choice ?? -1]?.label ?? []).join(', ');
  }

  /** Parameters come first, so that shots and seeds apply to what those give. */
  dataOf(choices: Choices): Fields {
    const chosen = this.axes.flatMap((axis, entry) => {
      const choice = choices[entry];
      return choice === undefined ? [] : [{ ...axis, ...axis.variations[choice], entry, choice }];
    });
    const parameters = chosen.filter(({ kind }) => kind === 'parameter');
    let data = this.#data;
    for (const { paths, values } of parameters)
      data = paths.reduce((changed, path, at) => withValue(changed, path, values[at]), data);
    const [key, varied] = [parameters.map(({ entry, choice }) => `${entry}:${choice}`).join(), data];
    for (const { kind, entry, choice, values, variations } of chosen) {
      if (kind === 'parameter') continue;
      if (this.#last?.key !== key) this.#last = { key, model: modelFromData(varied, this.#files) };
      const { model } = this.#last;
      if (variationCount(model, model.sweep?.[entry] ?? {}) !== variations.length)
        throw new InputError({ message: 'The number of shots changes.', remedy: 'Keep the number of sources.' });
      data =
        kind === 'seeds' ? withSeed(data, model, Number(values[0])) : withShot(data, model, this.#files, entry, choice);
    }
    const { sweep, ...rest } = data;
    return rest;
  }

  /** Does some work on the model of a variation, and gives its complaints the fields of that model's text. */
  examine<Result>(data: Fields, work: (model: Model) => Result): Result {
    const model = modelFromData(data, this.#files);
    try {
      return work(model);
    } catch (error) {
      throw error instanceof InputError ? new InputError(asWritten(error.problems, model.data)) : error;
    }
  }

  /** Does some work for a run. What it refuses is put down to the entry that is at fault by itself, if one is. */
  blaming<Result>(number: number, choices: Choices, work: () => Result): Result {
    const problemsOf = (attempt: () => unknown): readonly Problem[] => {
      try {
        attempt();
        return [];
      } catch (error) {
        if (error instanceof InputError) return error.problems;
        throw error;
      }
    };
    try {
      return work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const alone = (entry: number): Choices => choices.map((choice, axis) => (axis === entry ? choice : undefined));
      const culprit = this.axes.findIndex(
        (_, entry) => problemsOf(() => this.examine(this.dataOf(alone(entry)), planRun)).length > 0,
      );
      const field = this.axes[culprit]?.variations[choices[culprit] ?? 0].field ?? ['sweep'];
      throw new InputError(
        error.problems.map(({ remedy, ...problem }) => ({
          field,
          message: `In run ${number} (${this.labelOf(choices)}): ${describeProblem({ ...problem, remedy: '' }).trim()}`,
          remedy,
        })),
      );
    }
  }
}

/** Numbers keys from 1, as they first come. */
function numbering(): (key: unknown) => number {
  const numbers = new Map<string, number>();
  return (key) => {
    const text = JSON.stringify(key);
    return numbers.get(text) ?? numbers.set(text, numbers.size + 1).size;
  };
}

function planRuns(variator: Variator, name: string, device: DeviceProfile | undefined): PlannedRun[] {
  const { axes } = variator;
  const shots = axes.findIndex(({ kind }) => kind === 'shots');
  const [meshNumber, surveyNumber] = [numbering(), numbering()];
  const product = (cross as (...lists: number[][]) => number[][])(
    ...axes.map(({ variations }) => range(variations.length)),
  );
  const drafts = product.map((choices, index) =>
    variator.blaming(index + 1, choices, () => {
      const data = variator.dataOf(choices);
      const ground = choices.filter((_, axis) => !axes[axis].keepsMesh);
      // A plane wave changes the boundaries.
      return variator.examine(data, (model) => {
        const mesh = meshNumber([ground, hasPlaneWave(model)]);
        const { x, y } = model.sources[0].at ?? { x: 0, y: 0 };
        return { number: index + 1, choices, data, mesh, at: [x, y] as [number, number], demands: demandsOf(model) };
      });
    }),
  );
  const shared = new Map<number, Demands>();
  for (const [mesh, members] of group(drafts, (draft) => draft.mesh)) {
    const all = members.map(({ demands }) => demands);
    if (members.length > 1)
      shared.set(
        mesh,
        variator.examine(members[0].data, (model) => mergeDemands(model, all)),
      );
  }

  let bytes = 0;
  return drafts.map(({ number, choices, mesh, ...draft }) => {
    const [label, serves] = [variator.labelOf(choices), shared.get(mesh)];
    const data = {
      ...(serves ? withValue(draft.data, ['mesh', 'serves'], serves) : draft.data),
      name: `${name}: ${label}`,
    };
    const { grid, ...plan } = variator.blaming(number, choices, () =>
      variator.examine(data, (model) => planRun(model, device)),
    );
    const text = writeModel(data);
    bytes += text.length;
    const remedy = 'Move long lists and grids into files of their own, named with file:.';
    refuse(tooMany(['sweep'], (bytes / number) * drafts.length, LIMITS.sweepBytes, 'bytes of models', remedy));
    const cells = choices.flatMap((choice, axis) => axes[axis].variations[choice].cells);
    const shot = shots >= 0 && {
      survey: surveyNumber(choices.toSpliced(shots, 1)),
      number: choices[shots] + 1,
      at: draft.at,
    };
    return { number, label, cells, mesh, ...(shot && { shot }), text, plan };
  });
}

/**
 * Makes and plans every run of a model's sweep, the last entry changing fastest. Throws an InputError that names the
 * entry, if any of them cannot be run.
 */
export function expandSweep(document: ModelDocument, fileName?: string, device?: DeviceProfile): Sweep {
  const { text, files } = document;
  const model = readModel(document, fileName);
  try {
    const variator = new Variator(fieldsOf(new ModelYaml(text).data()), model, files);
    const columns = variator.axes.flatMap((axis) => axis.columns);
    return { name: model.name, columns, runs: planRuns(variator, model.name, device), files };
  } catch (error) {
    throw error instanceof InputError ? new InputError(locateProblems(error.problems, text, fileName)) : error;
  }
}

/** The same for warnings that differ only in their names and figures. */
export function warningKind({ field = [], message }: Problem): string {
  return describeField(field) + message.replace(/".*?"|[\d.,-]+/g, '');
}

/** Each doubt once, with the first run that raises it and the number of the others. */
export function sweepWarnings({ runs }: Sweep): Problem[] {
  const raised = runs.flatMap((run) => run.plan.warnings.map((warning) => ({ run, warning })));
  return [...group(raised, ({ warning }) => warningKind(warning)).values()].slice(0, LIMITS.problems).map((alike) => {
    const [{ run, warning }, others] = [alike[0], new Set(alike.map((one) => one.run)).size - 1];
    const place = describeProblem({ ...warning, remedy: '' }).trim();
    const message = `In run ${run.number} (${run.label})${others > 0 ? ` and ${others} more` : ''}: ${place}`;
    return { field: ['sweep'], message, remedy: warning.remedy };
  });
}

import { createContext } from 'svelte';
import type { ModelDocument } from '../../../core/formats/model-file.ts';
import { DocumentTransfer } from '../../../core/formats/stored-document.ts';
import type { DeviceProfile } from '../../../core/solver/run-types.ts';
import type { ActiveRun, ProjectState, RunSummary } from '../../../main/app/ipc/messages.ts';
import type { Screen } from '../../../main/app/screens.ts';
import { recallPlace } from './layout.svelte.ts';
import { main } from './main-process.ts';
import { OpenModel } from './open-model.svelte.ts';
import { OpenRun } from './open-run.svelte.ts';

/** What is chosen and shown in one open project. */
export class Workbench {
  readonly transfer = new DocumentTransfer({ put: main.putPiece, get: main.getPiece });
  readonly device: () => DeviceProfile | undefined;

  project = $state.raw() as ProjectState;
  active = $state.raw<ActiveRun>();
  tab = $state<Screen>('model');
  /** The chosen model and run. `model` and `run` follow as soon as they have loaded. */
  modelId = $state<number>();
  runId = $state<number>();
  model = $state.raw<OpenModel>();
  run = $state.raw<OpenRun>();

  /** Shared by the 3-D view and the seismograms. */
  time = $state<number>();
  selectedStation = $state<number>();
  overlayId = $state<number>();

  readonly models = $derived(this.project.models.filter(({ deleted }) => !deleted));
  readonly runsOfModel = $derived(this.project.runs.filter(({ modelId }) => modelId === this.modelId));
  readonly runSummary = $derived(this.summaryOf(this.runId));

  constructor(project: ProjectState, device: () => DeviceProfile | undefined) {
    this.project = project;
    this.device = device;
    const { tab, modelId, runId } = recallPlace(project.path);
    this.tab = tab;
    if (this.models.some(({ id }) => id === modelId)) void this.#choose(modelId, runId);
  }

  /** Takes the main process's news, and moves the choice off anything that has gone. */
  update(project: ProjectState, active: ActiveRun | undefined): void {
    this.project = project;
    this.active = active;
    const modelId = this.models.some(({ id }) => id === this.modelId) ? this.modelId : this.models[0]?.id;
    void this.#choose(modelId, this.runId);
    // Recordings have negative ids.
    if ((this.overlayId ?? 0) > 0 && !this.summaryOf(this.overlayId)) this.overlayId = undefined;
  }

  summaryOf(runId: number | undefined): RunSummary | undefined {
    return this.project.runs.find(({ id }) => id === runId);
  }

  modelName(modelId: number): string {
    if (modelId === this.model?.id) return this.model.name;
    return this.project.models.find(({ id }) => id === modelId)?.name ?? '';
  }

  chooseModel(id: number): Promise<void> {
    return this.#choose(id, this.runId);
  }

  chooseRun(id: number): Promise<void> {
    return this.#choose(this.summaryOf(id)?.modelId, id);
  }

  editModel(id: number): Promise<void> {
    this.tab = 'model';
    return this.chooseModel(id);
  }

  showRun(id: number): Promise<void> {
    this.tab = 'results';
    return this.chooseRun(id);
  }

  /** Also for when the project's copy has changed under the editor, as when a revision is restored. */
  async loadModel(): Promise<void> {
    const { modelId: id, project } = this;
    if (id === undefined) return void (this.model = undefined);
    const document = await this.transfer.load(await main.readModel(id));
    const write = async (name: string, edited: ModelDocument): Promise<void> =>
      main.saveModel({ session: project.session, id, name, document: await this.transfer.store(edited) });
    // Last of all, so that no edit can slip in between this save and the swap.
    await this.model?.save();
    const name = this.project.models.find((model) => model.id === id)?.name ?? '';
    if (id === this.modelId) this.model = new OpenModel(id, name, document, write);
  }

  async openRun(id: number): Promise<OpenRun> {
    const [stored, details] = await Promise.all([main.runDocument(id), main.runDetails(id)]);
    return new OpenRun(id, await this.transfer.load(stored), details);
  }

  /** A run that is not this model's gives way to the model's newest. */
  async #choose(modelId: number | undefined, wantedRun: number | undefined): Promise<void> {
    const loads: Promise<void>[] = [];
    if (modelId !== this.modelId) {
      this.modelId = modelId;
      if (modelId === undefined || modelId !== this.model?.id) loads.push(this.loadModel());
    }
    const runId = (
      this.runsOfModel.find(({ id }) => id === wantedRun) ?? this.runsOfModel.find(({ member }) => !member)
    )?.id;
    if (runId !== this.runId) {
      this.runId = runId;
      loads.push(this.#loadRun(runId));
    }
    await Promise.all(loads);
  }

  async #loadRun(id: number | undefined): Promise<void> {
    let run: OpenRun | undefined;
    try {
      if (id !== undefined) run = await this.openRun(id);
    } finally {
      if (id === this.runId) this.#adoptRun(run);
    }
  }

  #adoptRun(run: OpenRun | undefined): void {
    const stations = (shown?: OpenRun): string => JSON.stringify(shown?.model.receivers);
    if (stations(run) !== stations(this.run)) this.selectedStation = undefined;
    this.run = run;
    this.time = undefined;
    this.overlayId = undefined;
  }
}

export const [getWorkbench, setWorkbench] = createContext<Workbench>();

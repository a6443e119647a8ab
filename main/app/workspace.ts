import { app, MessageChannelMain, nativeTheme } from 'electron';
import { basename } from 'node:path';
import type { StoredDocument } from '../../core/formats/stored-document.ts';
import { Project, PROJECT_EXTENSION } from '../store/project.ts';
import { EngineWindow } from './engine-window.ts';
import type { AppState, DeviceRequest, ProjectState } from './ipc/messages.ts';
import { PORT_CHANNEL } from './ipc/table.ts';
import { LabWindow } from './lab-window.ts';
import type { MainWindow } from './main-window.ts';
import type { Preferences } from './preferences.ts';
import { RunQueue } from './run-queue.ts';
import type { Settings } from './settings-schema.ts';

/** A fast run reports hundreds of times a second, and the window needs to hear only this often. */
const PROGRESS_INTERVAL_MS = 200;
const CACHE_SIZE_INTERVAL_MS = 2000;

export interface OpenProject {
  readonly project: Project;
  readonly queue: RunQueue;
  readonly session: number;
  /** Edits that the project could not take, by their model. A copy gets them. */
  readonly unsaved: Map<number, { readonly name: string; readonly document: StoredDocument }>;
}

/** The state of the app: one open project, its queue and the engine. The window is told of every change. */
export class Workspace {
  readonly ui: MainWindow;
  readonly engine: EngineWindow;
  readonly lab: LabWindow;
  readonly preferences: Preferences;
  /** Called when what the menus offer may have changed. */
  onMenuChanged: () => void = () => {};
  readonly #tensorCoresOn: boolean;
  #open: OpenProject | undefined;
  #sessions = 0;
  #progressTimer: NodeJS.Timeout | undefined;
  #cacheMeasured = 0;
  #switching: Promise<unknown> = Promise.resolve();

  constructor(ui: MainWindow, preferences: Preferences) {
    this.ui = ui;
    this.preferences = preferences;
    this.#tensorCoresOn = this.settings.tensorCores;
    const host = {
      request: (): DeviceRequest => {
        const { backend: choice, precision, tensorCores } = this.settings;
        const isCpu = choice === 'simd' || choice === 'cpu';
        return { choice, ...(!isCpu && { precision }), tensorCores: tensorCores && this.#tensorCoresOn };
      },
      getPiece: (hash: string): Promise<Uint8Array> => this.project.documents.get(hash),
    };
    this.lab = new LabWindow({ ...host, onProgress: (labProgress) => this.#publish({ labProgress }) });
    this.engine = new EngineWindow({
      ...host,
      onStateChanged: (engine) => {
        this.#publish({ engine });
        this.connectWindows();
      },
    });
  }

  get settings(): Settings {
    return this.preferences.values.settings;
  }

  /** The open project's file, if there is one. */
  get path(): string | undefined {
    return this.#open?.project.path;
  }

  get current(): OpenProject {
    if (!this.#open) throw new Error('No project is open.');
    return this.#open;
  }

  get project(): Project {
    return this.current.project;
  }

  get state(): AppState {
    return {
      project: this.#projectState(),
      active: this.#open?.queue.active,
      engine: this.engine.state,
      tensorCoresOn: this.#tensorCoresOn,
      labProgress: undefined,
      frameBytes: 0,
      recent: this.preferences.recent.map((path) => ({ name: projectName(path), path })),
      settings: this.settings,
    };
  }

  /** Opening, copying and closing take several turns of the event loop, and must not overlap. */
  exclusively<Value>(work: () => Promise<Value>): Promise<Value> {
    const result = this.#switching.then(work);
    this.#switching = result.catch(() => undefined);
    return result;
  }

  /** Says whether the project is now open: the user may prefer to let the runs of the last one go on. */
  async open(path: string, create: boolean = false): Promise<boolean> {
    if (path === this.path) return true;
    // First, so that a file which is refused leaves the open project as it is.
    const project = new Project(path, { create });
    try {
      // A project whose lists are damaged is refused here.
      project.models.list();
      project.runs.list();
      if (await this.close()) this.#adopt(project);
    } finally {
      if (this.#open?.project !== project) project.close();
    }
    return this.#open?.project === project;
  }

  /** Brings the project to rest, with every edit in it, unless the user prefers to let its runs go on. */
  async settle(ask: boolean = true): Promise<boolean> {
    const detail = 'They stop at a checkpoint, and can be resumed later.';
    if (
      ask &&
      this.#open?.queue.active &&
      !(await this.ui.confirm('Stop the runs that are under way?', detail, 'Stop runs'))
    ) {
      return false;
    }
    await this.ui.saveEdits();
    await this.#open?.queue.stop();
    return true;
  }

  async close(ask: boolean = true): Promise<boolean> {
    if (!this.#open) return true;
    if (!(await this.settle(ask))) return false;
    const detail = 'They could not be written into it. File › Save Project As keeps them.';
    if (
      ask &&
      this.#open.unsaved.size > 0 &&
      !(await this.ui.confirm('Close the project and lose the last edits?', detail, 'Close'))
    )
      return false;
    const { project } = this.#open;
    this.#open = undefined;
    this.lab.cancel();
    // A project that cannot be written to keeps its trash, and closes all the same.
    await project.emptyTrash().catch((error: unknown) => console.error(error));
    project.close();
    return true;
  }

  async changeSettings(changes: Partial<Settings>): Promise<void> {
    this.preferences.update({ settings: { ...this.settings, ...changes } });
    nativeTheme.themeSource = this.settings.theme;
    this.#publish({ settings: this.settings });
    this.onMenuChanged();
    if (changes.backend || changes.precision || 'tensorCores' in changes) this.engine.refresh();
    if (changes.projectFramesMegabytes) await this.trimFrames(changes.projectFramesMegabytes * 1e6);
  }

  async trimFrames(budgetBytes: number): Promise<void> {
    if (!this.#open || this.#open.project.isReadOnly) return;
    const { project, queue } = this.#open;
    await project.frames.trim(budgetBytes, queue.active && project.runs.summary(queue.active.runId).cacheKey);
    this.publishProject();
  }

  /** Gives the engine and the window a port to each other, over which live frames bypass this process. */
  connectWindows(): void {
    if (!this.engine.contents || !this.ui.listening) return;
    const { port1, port2 } = new MessageChannelMain();
    this.engine.contents.postMessage(PORT_CHANNEL, null, [port1]);
    this.ui.window.webContents.postMessage(PORT_CHANNEL, null, [port2]);
  }

  publishAll(): void {
    this.#publish(this.state);
    this.publishFrameBytes();
    this.onMenuChanged();
  }

  publishProject(): void {
    this.#publish({ project: this.#projectState(), active: this.#open?.queue.active });
    this.publishFrameBytes();
  }

  publishFrameBytes(): void {
    this.#cacheMeasured = performance.now();
    const used = this.#open?.project.frames.usedBytes().catch(() => 0);
    void used?.then((frameBytes) => this.#publish({ frameBytes }));
  }

  #adopt(project: Project): void {
    const charge = project.takeCharge();
    const queue = new RunQueue(project, this.engine, {
      onTrouble: (error) => this.ui.report(Promise.reject(error as Error)),
      settings: () => this.settings,
      onRunsChanged: () => this.publishProject(),
      onActiveChanged: () => (this.#progressTimer ??= setTimeout(() => this.#publishProgress(), PROGRESS_INTERVAL_MS)),
    });
    this.#open = { project, queue, session: ++this.#sessions, unsaved: new Map() };
    const cutShort = charge === 'taken' ? project.runs.markInterrupted() : [];
    this.preferences.noteOpened(project.path);
    app.addRecentDocument(project.path);
    this.publishAll();
    const resumable = project.runs
      .list()
      .flatMap(({ id, member }) => (cutShort.includes(id) ? [member?.of ?? id] : []));
    if (resumable.length > 0) this.ui.send('offerResume', [...new Set(resumable)].reverse());
    if (charge === 'taken') return;
    const cause =
      charge === 'read-only' ? 'This project cannot be written where it is' : 'This project is open in another Lobatto';
    const message = `${cause}, so it can only be read. Use File › Save Project As to work in a copy.`;
    this.ui.send('notice', { kind: 'warning', message });
  }

  #publishProgress(): void {
    this.#progressTimer = undefined;
    if (!this.ui.listening) return;
    const active = this.#open?.queue.active;
    this.#publish({ active });
    if (performance.now() - this.#cacheMeasured > CACHE_SIZE_INTERVAL_MS) this.publishFrameBytes();
    this.ui.window.setProgressBar(
      active?.progress ? active.progress.step / active.progress.steps : (active?.solving?.share ?? -1),
    );
  }

  /** A page that has not started yet will ask for the whole state when it does. */
  #publish(changes: Partial<AppState>): void {
    if (this.ui.listening) this.ui.send('state', changes);
  }

  #projectState(): ProjectState | undefined {
    if (!this.#open) return undefined;
    const { project, session, queue } = this.#open;
    const { path, models, isReadOnly: readOnly } = project;
    // A run whose end could not be written is no longer under way, whatever the project says.
    const runs = project.runs
      .list()
      .map((run) =>
        !readOnly && run.status === 'running' && !run.tally && !queue.has(run.id)
          ? { ...run, status: 'interrupted' as const }
          : run,
      );
    return { session, name: projectName(path), path, readOnly, models: models.list(), runs };
  }
}

export function projectName(path: string): string {
  return basename(path, PROJECT_EXTENSION);
}

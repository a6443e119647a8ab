import { MediaQuery } from 'svelte/reactivity';
import type { StoredDocument } from '../../../core/formats/stored-document.ts';
import type { ModelFiles } from '../../../core/model/schema.ts';
import type { AppState, Command } from '../../../main/app/ipc/messages.ts';
import { offerResume } from '../actions/runs.ts';
import { main } from './main-process.ts';
import { notices } from './notices.svelte.ts';
import { Workbench } from './workbench.svelte.ts';

export type DialogName =
  'settings' | 'examples' | 'history' | 'export' | 'import' | 'static' | 'harmonic' | 'slurm' | 'benchmark';

/** A copy of the main process's state, and what is on screen whether or not a project is open. */
class App {
  #state = $state.raw<AppState>() as AppState;
  readonly #systemIsDark = new MediaQuery('prefers-color-scheme: dark');

  /** Present while a project is open. */
  workbench = $state.raw<Workbench>();
  dialog = $state<DialogName>();
  /** The files that the import dialog shows. */
  offered = $state.raw<ModelFiles>();
  /** Set by the component that has the controls which menu items work. */
  oncommand: ((command: Command) => void) | undefined;

  readonly settings = $derived(this.#state.settings);
  readonly #found = $derived(this.#state.engine);
  readonly #memoryBytes = $derived(1e9 * this.settings.runGigabytes);
  readonly engine = $derived.by(() => {
    const { device } = this.#found;
    return device && this.#memoryBytes ? { device: { ...device, memoryBytes: this.#memoryBytes } } : this.#found;
  });
  readonly tensorCoresOn = $derived(this.#state.tensorCoresOn);
  readonly labProgress = $derived(this.#state.labProgress);
  readonly recent = $derived(this.#state.recent);
  readonly frameBytes = $derived(this.#state.frameBytes);
  readonly theme = $derived.by((): 'light' | 'dark' => {
    const { theme } = this.settings;
    return theme === 'system' ? (this.#systemIsDark.current ? 'dark' : 'light') : theme;
  });

  async start(): Promise<void> {
    const started = Promise.withResolvers<void>();
    main.on('state', (changes) => {
      this.#receive(changes);
      started.resolve();
    });
    main.on('notice', (notice) => notices.add(notice));
    main.on('command', (command) => this.oncommand?.(command));
    main.on('showModel', (id) => void this.workbench?.editModel(id));
    main.on('showRun', (id) => void this.workbench?.showRun(id));
    main.on('showScreen', (name) => this.workbench && (this.workbench.tab = name));
    main.on('offerResume', (ids) => this.workbench && offerResume(this.workbench, ids));
    main.on('offerFiles', (stored) => void this.#offer(stored));
    main.on(
      'saveEdits',
      () => void Promise.resolve(this.workbench?.model?.save()).finally(() => void main.editsSaved()),
    );
    await Promise.all([main.start(), started.promise]);
  }

  async #offer(stored: StoredDocument): Promise<void> {
    this.offered = (await this.workbench?.transfer.load(stored))?.files;
    this.dialog = 'import';
  }

  #receive(changes: Partial<AppState>): void {
    this.#state = { ...this.#state, ...changes };
    const { project, active } = this.#state;
    if (project?.session !== this.workbench?.project.session) {
      this.workbench = project && new Workbench(project, () => this.engine.device);
      this.dialog = undefined;
      notices.dropActions();
    }
    if (project) this.workbench?.update(project, active);
  }
}

export const app = new App();

import { app } from 'electron';
import { existsSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { readModel } from '../../core/formats/model-file.ts';
import type { StoredDocument } from '../../core/formats/stored-document.ts';
import { InputError } from '../../core/model/input-error.ts';
import { countOf } from '../../core/model/wording.ts';
import { deckFolderOf, isModelPath } from '../io/input-paths.ts';
import { isSweepFolder, SweepFolder } from '../io/sweep-folder.ts';
import { clearPlace } from '../store/claim.ts';
import { Project, PROJECT_EXTENSION } from '../store/project.ts';
import { importSweep } from '../store/sweep-import.ts';
import { findExample } from './examples.ts';
import { inWorker } from './file-tasks.ts';
import STARTER_MODEL from './starter-model.yaml?raw';
import { projectName, type Workspace } from './workspace.ts';

const PROJECT_FILTERS = [{ name: 'Lobatto project', extensions: [PROJECT_EXTENSION.slice(1)] }];
const MODEL_FILTERS = [{ name: 'Model file', extensions: ['yaml', 'yml', 'json'] }];

/** What the File menu does. The start screen, drops and the command line come here too. */
export class ProjectActions {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  async newProject(): Promise<void> {
    const path = await this.#askForNewPath('New project', 'Untitled');
    if (!path) return;
    await this.#workspace.exclusively(async () => {
      if (!(await this.#workspace.settle())) return;
      clearPlace(path, () => rmSync(path, { force: true }));
      if (await this.#workspace.open(path, true)) this.newModel();
    });
  }

  async openProject(): Promise<void> {
    const path = await this.#workspace.ui.askToOpen({
      title: 'Open project',
      filters: PROJECT_FILTERS,
      properties: ['openFile'],
    });
    if (path) await this.#open(path);
  }

  /** Opens projects, and imports model files, sweeps and SPECFEM3D folders. Any other files are offered together, with a preview. */
  async openPaths(paths: readonly string[]): Promise<void> {
    const others: string[] = [];
    for (const path of paths) {
      if (path.toLowerCase().endsWith(PROJECT_EXTENSION)) await this.#open(path);
      else if (isSweepFolder(path)) await this.#importSweep(path);
      else if (isModelPath(path) || deckFolderOf(path)) await this.#import(path);
      else others.push(path);
    }
    if (others.length > 0) await this.#offer(others);
  }

  async importFiles(): Promise<void> {
    await this.openPaths(
      await this.#workspace.ui.askToOpenMany({ title: 'Import sources, stations, ground or recordings' }),
    );
  }

  async saveAs(): Promise<void> {
    const path = await this.#askForNewPath('Save project as', `${projectName(this.#workspace.project.path)} copy`);
    if (!path) return;
    await this.#workspace.exclusively(async () => {
      if (!(await this.#workspace.settle())) return;
      const { project, unsaved } = this.#workspace.current;
      await project.copyTo(path);
      const copy = new Project(path);
      try {
        for (const [id, { name, document }] of unsaved) copy.models.save(id, name, document);
      } finally {
        copy.close();
      }
      await this.#workspace.close(false);
      await this.#workspace.open(path);
    });
  }

  async closeProject(): Promise<void> {
    if (!(await this.#workspace.exclusively(() => this.#workspace.close()))) return;
    this.#workspace.preferences.update({ reopen: undefined });
    this.#workspace.publishAll();
  }

  async importModel(kind: 'file' | 'specfem'): Promise<void> {
    const path = await this.#workspace.ui.askToOpen(
      kind === 'file'
        ? { title: 'Import a model file', filters: MODEL_FILTERS, properties: ['openFile'] }
        : { title: 'Import a SPECFEM3D folder (the one that holds DATA)', properties: ['openDirectory'] },
    );
    if (path) await this.#import(path);
  }

  async importSweep(): Promise<void> {
    const title = 'Import a sweep (the folder that holds sweep.json)';
    const path = await this.#workspace.ui.askToOpen({ title, properties: ['openDirectory'] });
    if (path) await this.#importSweep(path);
  }

  /** Adds an example to the open project. */
  async addExample(id: string): Promise<void> {
    const { document } = findExample(id);
    const stored = await this.#workspace.project.transfer.store(document);
    this.addModel(readModel(document).name, stored, 'Example', id);
  }

  /** Shows an example in the sandbox, as it was left there last time. */
  async openExample(id: string): Promise<void> {
    findExample(id);
    if (!(await this.#openSandbox())) return;
    const known = this.#workspace.project.models.list().find(({ example, deleted }) => example === id && !deleted);
    if (known) this.#workspace.ui.send('showModel', known.id);
    else await this.addExample(id);
  }

  newModel(): void {
    const taken = new Set(this.#workspace.project.models.list().map(({ name }) => name));
    let number = 1;
    while (taken.has(`Model ${number}`)) number++;
    const name = `Model ${number}`;
    this.addModel(name, { text: STARTER_MODEL.replace('New model', name), files: [] }, 'Created');
  }

  addModel(name: string, document: StoredDocument, note: string, example?: string): void {
    const id = this.#workspace.project.models.create(name, document, note, example);
    this.#workspace.publishProject();
    this.#workspace.ui.send('showModel', id);
  }

  async #import(path: string): Promise<void> {
    const allowed: string[] = [];
    let imported = await inWorker('importInput', { path, allowed });
    while ('outside' in imported) {
      if (!(await this.#mayCopy(path, imported.outside))) return;
      allowed.push(...imported.outside);
      imported = await inWorker('importInput', { path, allowed });
    }
    const { name, document, warnings } = imported;
    if (!this.#workspace.path && !(await this.#openSandbox())) return;
    this.addModel(name, await this.#workspace.project.transfer.store(document), 'Imported');
    const kind = warnings.length > 0 ? 'warning' : 'info';
    this.#workspace.ui.send('notice', { kind, message: `Imported ${basename(path)}.`, problems: warnings });
  }

  async #importSweep(path: string): Promise<void> {
    const [workspace, folder] = [this.#workspace, new SweepFolder(path)];
    const outside = folder.linksOutside();
    if (outside.length > 0 && !(await this.#mayCopy(path, outside))) return;
    if (!workspace.path && !(await this.#openSandbox())) return;
    const { id, added, lacking } = await workspace
      .exclusively(() => importSweep(workspace.project, folder))
      .finally(() => workspace.publishProject());
    workspace.ui.send('showRun', id);
    const rest = lacking > 0 ? ` The sweep lacks ${lacking}: import the folder again later, or run them here.` : '';
    const message = `Imported ${countOf(added, 'run')} from ${basename(path)}.${rest}`;
    workspace.ui.send('notice', { kind: lacking > 0 ? 'warning' : 'info', message });
  }

  #mayCopy(path: string, outside: readonly string[]): Promise<boolean> {
    const question = `${basename(path)} names files outside its own folder. Copy them into the project?`;
    return this.#workspace.ui.confirm(question, outside.join('\n'), 'Copy them');
  }

  async #offer(paths: readonly string[]): Promise<void> {
    const files = await inWorker('readFiles', paths);
    if (!this.#workspace.path && !(await this.#openSandbox())) return;
    this.#workspace.ui.send('offerFiles', await this.#workspace.project.transfer.store({ text: '', files }));
  }

  /** The project that takes examples and imports when the user has not made one. */
  #openSandbox(): Promise<boolean> {
    return this.#open(join(app.getPath('userData'), `Sandbox${PROJECT_EXTENSION}`), true);
  }

  #open(path: string, create: boolean = false): Promise<boolean> {
    return this.#workspace.exclusively(() => this.#workspace.open(path, create));
  }

  /** A place for a project. If a file is there, the user has agreed in the dialog to replace it. */
  async #askForNewPath(title: string, name: string): Promise<string | undefined> {
    const chosen = await this.#workspace.ui.askToSave(title, name + PROJECT_EXTENSION, PROJECT_FILTERS);
    if (!chosen) return undefined;
    const file = chosen.endsWith(PROJECT_EXTENSION) ? chosen : chosen + PROJECT_EXTENSION;
    const remedy = 'Choose another name.';
    if (file === this.#workspace.path) throw new InputError({ file, message: 'This is the open project.', remedy });
    if (file !== chosen && existsSync(file))
      throw new InputError({ file, message: 'This project exists already.', remedy });
    return file;
  }
}

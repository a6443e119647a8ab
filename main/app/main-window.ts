import { dialog, nativeTheme, screen, type BrowserWindow, type FileFilter, type OpenDialogOptions } from 'electron';
import { dirname, join } from 'node:path';
import { errorData } from '../../core/model/error-data.ts';
import type { AppState } from './ipc/messages.ts';
import { send } from './ipc/serve.ts';
import type { Events } from './ipc/table.ts';
import { createWindow } from './windows.ts';

/** A window that has hung or crashed must not be able to keep a project from closing. */
const SAVE_TIMEOUT_MS = 10_000;

/** The window that the user sees, and the native dialogs that hang from it. */
export class MainWindow {
  readonly window: BrowserWindow;
  /** Events that wait for the page to start listening. */
  #held: (() => void)[] | undefined = [];
  #onEditsSaved: (() => void) | undefined;
  #lastFolder: string;

  constructor(startFolder: string) {
    this.#lastFolder = startFolder;
    const room = screen.getPrimaryDisplay().workAreaSize;
    this.window = createWindow('ui', {
      title: 'Lobatto',
      width: Math.min(1500, room.width),
      height: Math.min(920, room.height),
      minWidth: 1024,
      minHeight: 620,
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#12161c' : '#f3f4f6',
    });
    this.window.webContents.on('render-process-gone', () => {
      const hadStarted = this.listening;
      this.#held ??= [];
      if (hadStarted) this.window.webContents.reload();
    });
  }

  get listening(): boolean {
    return !this.#held && !this.window.isDestroyed();
  }

  pageStarted(state: AppState): void {
    const held = this.#held ?? [];
    this.#held = undefined;
    this.send('state', state);
    for (const deliver of held) deliver();
  }

  send<Name extends keyof Events<'ui'>>(name: Name, payload: Events<'ui'>[Name]): void {
    if (this.#held) this.#held.push(() => this.send(name, payload));
    else if (this.listening) send(this.window.webContents, 'ui', name, payload);
  }

  /** Shows the failure of something that the page did not ask for, such as a menu item or a drop. */
  report(work: Promise<unknown>): void {
    work.catch((error: unknown) => {
      const { message, problems } = errorData(error);
      this.send('notice', { kind: 'error', message, problems });
    });
  }

  /** Resolves once the page has sent whatever edits it was still holding. */
  async saveEdits(): Promise<void> {
    if (!this.listening) return;
    await new Promise<void>((resolve) => {
      this.#onEditsSaved = resolve;
      setTimeout(resolve, SAVE_TIMEOUT_MS);
      this.send('saveEdits', undefined);
    });
  }

  editsSaved(): void {
    this.#onEditsSaved?.();
  }

  raise(): void {
    if (this.window.isMinimized()) this.window.restore();
    this.window.focus();
  }

  async askToOpen(options: OpenDialogOptions): Promise<string | undefined> {
    const { canceled, filePaths } = await dialog.showOpenDialog(this.window, {
      defaultPath: this.#lastFolder,
      ...options,
    });
    return canceled ? undefined : this.#remember(filePaths[0]);
  }

  async askToOpenMany(options: OpenDialogOptions): Promise<string[]> {
    const { canceled, filePaths } = await dialog.showOpenDialog(this.window, {
      defaultPath: this.#lastFolder,
      properties: ['openFile', 'multiSelections'],
      ...options,
    });
    return canceled ? [] : filePaths.map((path) => this.#remember(path));
  }

  async askToSave(title: string, name: string, filters: FileFilter[]): Promise<string | undefined> {
    const { canceled, filePath } = await dialog.showSaveDialog(this.window, {
      title,
      filters,
      defaultPath: join(this.#lastFolder, name),
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    });
    return canceled ? undefined : this.#remember(filePath);
  }

  async confirm(message: string, detail: string, action: string): Promise<boolean> {
    const options = { message, detail, buttons: [action, 'Cancel'], defaultId: 1, cancelId: 1 };
    return (await dialog.showMessageBox(this.window, { type: 'warning', ...options })).response === 0;
  }

  #remember(path: string): string {
    this.#lastFolder = dirname(path);
    return path;
  }
}

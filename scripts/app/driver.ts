import { _electron, type ElectronApplication, type Page } from '@playwright/test';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Bridge } from '../../main/app/ipc/table.ts';
import type { Settings } from '../../main/app/settings-schema.ts';
import { APP } from '../tasks/build.ts';
import { findElectron, SANDBOX_FLAGS, SOFTWARE_GPU_FLAGS } from '../toolchain/electron.ts';

const START_MS = 120_000;
/** Long enough for a view to notice a change and say that it is busy. */
const SETTLING_MS = 500;

export interface LaunchOptions {
  /** Paths to open, or `--example=NAME`. */
  readonly args?: readonly string[];
  /** For a home that has no settings yet. */
  readonly settings?: Partial<Settings>;
  readonly size?: readonly [number, number];
  /** By default the app gets SwiftShader, so that it behaves alike on every machine. */
  readonly realGpu?: boolean;
  /** The program of a packaged app, in place of the checkout's build. */
  readonly packaged?: string;
}

/** The program and arguments that start the built app, with its settings and its Sandbox project in `home`. */
export function appCommand(home: string, { args = [], realGpu, packaged }: LaunchOptions): [string, ...string[]] {
  const words = [`--user-data-dir=${home}`, ...SANDBOX_FLAGS, ...(realGpu ? [] : SOFTWARE_GPU_FLAGS), ...args];
  if (packaged) return [packaged, ...words];
  const electron = findElectron();
  if (!electron) throw new Error('Electron is not installed; `npm test` or `npm start` sets it up.');
  return [electron, APP, ...words];
}

/** The real app under Playwright, with the things that a page cannot reach: native menus, dialogs and windows. */
export class AppDriver {
  readonly electron: ElectronApplication;
  readonly page: Page;
  /** Uncaught exceptions and console errors of every window, breaches of the content security policy among them. */
  readonly errors: string[];

  private constructor(electron: ElectronApplication, page: Page, errors: string[]) {
    this.electron = electron;
    this.page = page;
    this.errors = errors;
  }

  static async launch(home: string, options: LaunchOptions = {}): Promise<AppDriver> {
    const settingsFile = join(home, 'settings.json');
    mkdirSync(home, { recursive: true });
    if (!existsSync(settingsFile)) writeFileSync(settingsFile, JSON.stringify({ settings: options.settings ?? {} }));
    const [executablePath, ...args] = appCommand(home, options);
    const electron = await _electron.launch({
      executablePath,
      args,
      cwd: home,
      timeout: START_MS,
      colorScheme: null,
      chromiumSandbox: true,
    });

    const errors: string[] = [];
    electron.context().on('weberror', (error) => errors.push(error.error().stack ?? error.error().message));
    electron.context().on('console', (message) => void (message.type() === 'error' && errors.push(message.text())));
    const driver = new AppDriver(electron, await findPage(electron, 'ui'), errors);
    await driver.resize(...(options.size ?? [1280, 720]));
    await driver.page.getByRole('status', { name: 'Device' }).waitFor({ timeout: START_MS });
    return driver;
  }

  enginePage(): Promise<Page> {
    return findPage(this.electron, 'engine');
  }

  async resize(width: number, height: number): Promise<void> {
    const window = await this.electron.browserWindow(this.page);
    await window.evaluate(
      (own: Electron.BrowserWindow, [across, down]) => own.setContentSize(across, down),
      [width, height],
    );
  }

  /** Chooses an item of the native menu, as in `menu('File', 'Close Project')`. */
  async menu(...labels: string[]): Promise<void> {
    await this.electron.evaluate(({ Menu }, path) => {
      let item: Electron.MenuItem | undefined;
      for (const label of path) {
        const { items } = (item ? item.submenu : Menu.getApplicationMenu()) ?? { items: [] };
        item = items.find((other) => other.label.replace('&', '') === label);
        if (!item?.enabled) throw new Error(`The menu has no enabled item ${label}.`);
      }
      (item?.click as () => void)();
    }, labels);
  }

  /** From now on, the native open and save dialogs answer with this path. */
  async answerDialogs(path: string): Promise<void> {
    await this.electron.evaluate(({ dialog }, filePath) => {
      dialog.showOpenDialog = () => Promise.resolve({ canceled: false, filePaths: [filePath] });
      dialog.showSaveDialog = () => Promise.resolve({ canceled: false, filePath });
    }, path);
  }

  async answerQuestions(yes: boolean): Promise<void> {
    await this.electron.evaluate(
      ({ dialog }, response) => {
        dialog.showMessageBox = () => Promise.resolve({ response, checkboxChecked: false });
      },
      yes ? 0 : 1,
    );
  }

  /** Drags files in from outside the window, and lets go. */
  async drop(...files: string[]): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page);
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await session.send('Input.dispatchDragEvent', {
        type,
        x: 600,
        y: 300,
        data: { items: [], files, dragOperationsMask: 1 },
      });
    }
  }

  async changeSettings(changes: Partial<Settings>): Promise<void> {
    await this.page.evaluate(async (input) => {
      await (window as unknown as { bridge: Bridge }).bridge.calls.changeSettings(input);
    }, changes);
  }

  /** Waits until the engine has measured its device and every view on show is drawn in full. */
  async settle(): Promise<void> {
    await this.page.getByText('Looking for a GPU…').waitFor({ state: 'hidden' });
    await this.page.waitForTimeout(SETTLING_MS);
    await this.page.locator('[aria-busy="true"]:visible').first().waitFor({ state: 'hidden' });
  }

  /** Waits until the run on show has this status. */
  async waitForRun(status: string, timeout: number = 120_000): Promise<void> {
    await this.page.getByRole('group', { name: 'This run' }).getByText(status, { exact: true }).waitFor({ timeout });
  }

  /** Quits as a user does, agreeing to stop any runs. */
  async quit(): Promise<void> {
    if (this.page.isClosed()) return;
    await this.answerQuestions(true);
    await this.electron.close();
  }
}

async function findPage(electron: ElectronApplication, role: 'ui' | 'engine'): Promise<Page> {
  for (const deadline = Date.now() + START_MS; Date.now() < deadline;) {
    const page = electron.windows().find((window) => window.url().startsWith(`lobatto://${role}/`));
    if (page) return page;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  throw new Error(`The app opened no ${role} window.`);
}

import { app, nativeTheme } from 'electron';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { VERSION } from '../../core/version.ts';
import { DAWN_TOGGLES, ROUNDED_TIMESTAMPS, TENSOR_TOGGLES } from '../io/dawn-toggles.ts';
import { FIRST_EXAMPLE } from './examples.ts';
import { uiHandlers } from './handlers/index.ts';
import { isFromPage, serve } from './ipc/serve.ts';
import { DROP_CHANNEL } from './ipc/table.ts';
import { parseLaunch, type Launch } from './launch.ts';
import { MainWindow } from './main-window.ts';
import { installMenu } from './menu.ts';
import { Preferences } from './preferences.ts';
import { ProjectActions } from './project-actions.ts';
import type { Settings } from './settings-schema.ts';
import { harden } from './windows.ts';
import { Workspace } from './workspace.ts';

function askForTheBestGpu({ tensorCores }: Settings): void {
  const { commandLine } = app;
  commandLine.appendSwitch('force_high_performance_gpu');
  // Lets the 3-D view draw where there is no GPU. It is "unsafe" for pages from the web, and the app loads none.
  commandLine.appendSwitch('enable-unsafe-swiftshader');
  commandLine.appendSwitch('enable-dawn-features', tensorCores ? `${DAWN_TOGGLES},${TENSOR_TOGGLES}` : DAWN_TOGGLES);
  commandLine.appendSwitch('disable-dawn-features', ROUNDED_TIMESTAMPS);
  if (process.platform === 'linux') {
    commandLine.appendSwitch('enable-unsafe-webgpu');
    if (!commandLine.hasSwitch('enable-features')) commandLine.appendSwitch('enable-features', 'Vulkan');
  }
  app.disableDomainBlockingFor3DAPIs();
}

/** Opens the windows, and gives the function that shows whatever a launch, a double click or a drop names. */
function start(first: Launch, preferences: Preferences): (launch: Launch) => void {
  nativeTheme.themeSource = preferences.values.settings.theme;
  const ui = new MainWindow(app.getPath('documents'));
  const workspace = new Workspace(ui, preferences);
  const actions = new ProjectActions(workspace);
  const { window } = ui;

  const showEach = async ({ example, paths }: Launch): Promise<void> => {
    if (example !== undefined && paths.length === 0) await actions.openExample(example || FIRST_EXAMPLE);
    await actions.openPaths(paths);
  };

  serve(window.webContents, 'ui', uiHandlers(workspace, actions));
  window.webContents.ipc.on(DROP_CHANNEL, (event, input) => {
    const paths = z.array(z.string()).safeParse(input).data;
    if (paths && isFromPage(event, 'ui')) ui.report(showEach({ paths }));
  });
  // The command line may have saved a run into the project meanwhile.
  window.on('focus', () => workspace.publishProject());
  const quit = (ask: boolean): void => {
    const quitIfClosed = (closed: boolean): void => {
      if (!closed || window.isDestroyed()) return;
      workspace.engine.dispose();
      workspace.lab.cancel();
      window.destroy();
      app.quit();
    };
    ui.report(workspace.exclusively(() => workspace.close(ask)).then(quitIfClosed));
  };
  window.on('close', (event) => {
    event.preventDefault();
    quit(true);
  });
  // A quit would close the engine's window too, before it had made its checkpoint.
  app.on('before-quit', (event) => {
    if (window.isDestroyed()) return;
    event.preventDefault();
    quit(true);
  });
  // Nobody is there to answer a question when the system or a terminal ends the app.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => quit(false));
  // Windows would end the process as soon as this returns, before the edits and the checkpoint were saved.
  window.on('query-session-end', (event) => {
    event.preventDefault();
    quit(false);
  });
  workspace.onMenuChanged = () => installMenu(workspace, actions);
  workspace.onMenuChanged();
  workspace.engine.refresh();

  // With `--example` and no name, as `npm start` gives it, a user who has been here before goes on where they were.
  const { reopen } = preferences.values;
  const resumes = reopen && existsSync(reopen) && first.paths.length === 0 && !first.example;
  ui.report(showEach(resumes ? { paths: [reopen] } : first));
  return (launch) => {
    ui.raise();
    ui.report(showEach(launch));
  };
}

const launch = parseLaunch(process.argv, process.env.INIT_CWD ?? process.cwd(), process.defaultApp === true);
app.setName('Lobatto');

if (app.requestSingleInstanceLock(launch)) {
  harden();
  const preferences = new Preferences(join(app.getPath('userData'), 'settings.json'));
  askForTheBestGpu(preferences.values.settings);
  app.setAboutPanelOptions({ applicationName: 'Lobatto', applicationVersion: VERSION });
  const started = app.whenReady().then(() => start(launch, preferences));
  app.on('second-instance', (_event, _argv, _folder, other) => void started.then((show) => show(other as Launch)));
  app.on('open-file', (event, path) => {
    event.preventDefault();
    void started.then((show) => show({ paths: [path] }));
  });
} else {
  app.quit();
}

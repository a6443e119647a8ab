import { app, Menu, type MenuItemConstructorOptions as Item } from 'electron';
import type { Command, Settings } from './ipc/messages.ts';
import type { ProjectActions } from './project-actions.ts';
import type { Workspace } from './workspace.ts';
import { type Screen, SCREEN_ITEMS } from './screens.ts';

const SEPARATOR: Item = { type: 'separator' };
const IS_MAC = process.platform === 'darwin';

export function installMenu(workspace: Workspace, actions: ProjectActions): void {
  const { ui, preferences } = workspace;
  const hasProject = workspace.path !== undefined;
  const action = (label: string, work: () => Promise<void>, accelerator?: string, enabled: boolean = true): Item => ({
    label,
    accelerator,
    enabled,
    click: () => ui.report(work()),
  });
  const command = (label: string, name: Command, accelerator?: string, enabled: boolean = hasProject): Item => ({
    label,
    accelerator,
    enabled,
    click: () => ui.send('command', name),
  });
  const theme = (label: string, value: Settings['theme']): Item => ({
    ...action(label, () => workspace.changeSettings({ theme: value })),
    type: 'radio',
    checked: workspace.settings.theme === value,
  });
  // A single ampersand would mark a mnemonic.
  const recent = preferences.recent.map((path) => action(path.replaceAll('&', '&&'), () => actions.openPaths([path])));

  const file: Item[] = [
    action('New Project…', () => actions.newProject(), 'CmdOrCtrl+Shift+N'),
    action('Open Project…', () => actions.openProject(), 'CmdOrCtrl+O'),
    { label: 'Open Recent', enabled: recent.length > 0, submenu: recent },
    action('Save Project As…', () => actions.saveAs(), 'CmdOrCtrl+Shift+S', hasProject),
    action('Close Project', () => actions.closeProject(), 'CmdOrCtrl+W', hasProject),
    SEPARATOR,
    action('Import Data Files…', () => actions.importFiles(), 'CmdOrCtrl+Shift+O'),
    action('Import Model File…', () => actions.importModel('file'), 'CmdOrCtrl+I'),
    action('Import SPECFEM3D Folder…', () => actions.importModel('specfem')),
    action('Import Sweep Folder…', () => actions.importSweep()),
    command('Export Model File…', 'exportModel'),
    command('Export SPECFEM3D Folder…', 'exportDeck'),
    command('Export Sweep for Slurm…', 'exportSlurmJob'),
    command('Export Traces…', 'exportTraces', 'CmdOrCtrl+E'),
    SEPARATOR,
    command('Settings…', 'showSettings', 'CmdOrCtrl+,', true),
    ...(IS_MAC ? [] : [SEPARATOR, { role: 'quit', accelerator: 'Ctrl+Q' } satisfies Item]),
  ];
  const edit: Item[] = [
    command('Undo', 'undo', 'CmdOrCtrl+Z', true),
    command('Redo', 'redo', 'CmdOrCtrl+Shift+Z', true),
    SEPARATOR,
    { role: 'cut' },
    { role: 'copy' },
    { role: 'paste' },
    { role: 'selectAll' },
  ];
  const model: Item[] = [
    command('New Model', 'newModel', 'CmdOrCtrl+N'),
    command('Add an Example…', 'addExample'),
    command('Duplicate', 'duplicateModel', 'CmdOrCtrl+D'),
    command('Rename…', 'renameModel', 'F2'),
    command('Delete', 'deleteModel'),
    SEPARATOR,
    command('Find', 'findModel', 'CmdOrCtrl+F'),
    command('History…', 'showHistory', 'CmdOrCtrl+Shift+H'),
  ];
  const run: Item[] = [
    command('Run Model', 'run', 'CmdOrCtrl+R'),
    command('Run Sweep', 'runSweep'),
    command('Permanent Displacement…', 'solveStatic'),
    command('Steady Response…', 'solveHarmonic'),
    SEPARATOR,
    command('Rerun Finer and Compare', 'rerunFiner', 'CmdOrCtrl+Shift+R'),
    command('Pause or Resume', 'togglePause', 'CmdOrCtrl+P'),
    command('Cancel Run', 'cancelRun', 'CmdOrCtrl+.'),
    SEPARATOR,
    command('Benchmark…', 'benchmark'),
    SEPARATOR,
    command('Delete Run', 'deleteRun'),
  ];
  const view: Item[] = [
    ...Object.entries(SCREEN_ITEMS).map(([name, label], index) => ({
      label,
      accelerator: `CmdOrCtrl+${index + 1}`,
      enabled: hasProject,
      click: () => ui.send('showScreen', name as Screen),
    })),
    command('Sidebar', 'toggleSidebar', 'CmdOrCtrl+B'),
    SEPARATOR,
    { label: 'Theme', submenu: [theme('System', 'system'), theme('Light', 'light'), theme('Dark', 'dark')] },
    SEPARATOR,
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    { role: 'resetZoom' },
    { role: 'togglefullscreen' },
    ...(app.isPackaged ? [] : [{ role: 'toggleDevTools' } satisfies Item]),
  ];

  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(IS_MAC ? [{ role: 'appMenu' } satisfies Item] : []),
      { label: '&File', submenu: file },
      { label: '&Edit', submenu: edit },
      { label: '&Model', submenu: model },
      { label: '&Run', submenu: run },
      { label: '&View', submenu: view },
      IS_MAC ? { role: 'windowMenu' } : { label: '&Help', submenu: [{ role: 'about' }] },
    ]),
  );
}

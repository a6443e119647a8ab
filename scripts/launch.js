// The entry of every npm script. It runs on Node 20 with no packages, installs them if it must, and hands over to
// scripts/tasks on the project's own Node. Standard output belongs to the task alone.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runChild } from './toolchain/child.js';
import { withLock } from './toolchain/lock.js';

const script = fileURLToPath(import.meta.url);
const root = dirname(dirname(script));
const node = join(root, 'node_modules', 'node', 'bin', process.platform === 'win32' ? 'node.exe' : 'node');
/** npm writes this record last, so an install that was cut short has none. */
const installRecord = join(root, 'node_modules', '.package-lock.json');

/**
 * @param {string} path
 * @returns {Record<string, { version?: string, optional?: boolean, optionalDependencies?: {} }>}
 */
function packagesIn(path) {
  return /** @type {{ packages: {} }} */ (JSON.parse(readFileSync(path, 'utf8'))).packages;
}

/** @returns {'absent' | 'outdated' | 'current'} */
function installState() {
  if (!existsSync(node) || !existsSync(installRecord)) return 'absent';
  const installed = packagesIn(installRecord);
  const current = Object.entries(packagesIn(join(root, 'package-lock.json'))).every(
    ([path, { version, optional, optionalDependencies = {} }]) => {
      // The project's own optional packages are so only for its users: the tests need them.
      if (path === '')
        return Object.keys(optionalDependencies).every((name) => existsSync(join(root, 'node_modules', name)));
      return path in installed ? installed[path].version === version : optional;
    },
  );
  return current ? 'current' : 'outdated';
}

/** @returns {Promise<number>} */
async function install() {
  const state = installState();
  if (state === 'current') return 0;
  const npm = process.env.npm_execpath;
  if (!npm) {
    console.error('Start this through npm, as in: npm start');
    return 1;
  }
  console.error('Installing packages...');
  // `npm ci` would delete the Node that runs this script, which Windows forbids.
  const command = state === 'absent' ? ['ci'] : ['install', '--no-save'];
  const flags = [
    '--include=dev',
    '--include=optional',
    '--ignore-scripts=false',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
  ];
  return runChild(process.execPath, [npm, ...command, ...flags], {
    cwd: root,
    stdio: ['ignore', 2, 2],
    env: { ...process.env, LOBATTO_INSTALLING: '1' },
  });
}

/**
 * npm signals only the shell that it started, and Debian's shell dies without passing the signal on.
 * @returns {void}
 */
function hangUpWithParent() {
  const parent = process.ppid;
  const watch = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(watch);
    process.kill(process.pid, 'SIGHUP');
  }, 500).unref();
}

// npm ends an install with the `prepare` script. After ours, each task builds only what it needs.
if (process.argv[2] === 'prepare' && process.env.LOBATTO_INSTALLING) process.exit(0);
if (process.env.npm_lifecycle_event) hangUpWithParent();
const installStatus = installState() === 'current' ? 0 : await withLock(join(root, 'out', '.install.lock'), install);
if (installStatus !== 0) {
  console.error('The packages could not be installed.');
  process.exitCode = 1;
} else if (realpathSync(process.execPath) === realpathSync(node)) {
  const { runTask } = await import('./tasks/index.ts');
  process.exitCode = await runTask(process.argv[2], process.argv.slice(3));
} else {
  process.exitCode = await runChild(node, [script, ...process.argv.slice(2)]);
}

import { resolve } from 'node:path';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'electron-vite';
import { kernelsPlugin } from './scripts/kernels-plugin.ts';

const root = import.meta.dirname;
const out = resolve(root, process.env.LOBATTO_OUT ?? 'out');

/** The oldest Electron that the app runs on is 41. */
const NODE_TARGET = 'node24';
const CHROME_TARGET = 'chrome146';

export default defineConfig({
  main: {
    build: {
      target: NODE_TARGET,
      outDir: resolve(out, 'main'),
      emptyOutDir: true,
      rolldownOptions: { input: { index: resolve(root, 'main/app/index.ts') } },
    },
  },
  preload: {
    build: {
      target: NODE_TARGET,
      outDir: resolve(out, 'preload'),
      emptyOutDir: true,
      // A sandboxed preload is one CommonJS file that can require nothing but `electron`.
      externalizeDeps: false,
      rolldownOptions: {
        input: { index: resolve(root, 'main/app/preload.ts') },
        output: { format: 'cjs', entryFileNames: '[name].cjs' },
      },
    },
  },
  renderer: {
    root: resolve(root, 'renderer'),
    // A worker that reads grids loads their libraries on demand.
    worker: { format: 'es' },
    plugins: [svelte({ configFile: false }), kernelsPlugin(root)],
    build: {
      target: CHROME_TARGET,
      outDir: resolve(out, 'renderer'),
      emptyOutDir: true,
      reportCompressedSize: false,
      rolldownOptions: {
        checks: { bundlerTimings: false },
        input: Object.fromEntries(
          ['ui', 'engine', 'lab'].map((role) => [role, resolve(root, 'renderer', role, 'index.html')]),
        ),
      },
    },
  },
});

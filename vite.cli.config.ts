import { defineConfig, type Plugin } from 'vite';
import { kernelsPlugin } from './scripts/kernels-plugin.ts';

/** A static import of an external package would be hoisted to the top of the bundle, and loaded by every command. */
function requireOnFirstUse(name: string): Plugin {
  const standIn = `\0lazy:${name}`;
  const code = `import { createRequire } from 'node:module'; export default createRequire(import.meta.url)('${name}');`;
  return {
    name: 'require-on-first-use',
    enforce: 'pre',
    resolveId: (id) => (id === name ? standIn : undefined),
    load: (id) => (id === standIn ? code : undefined),
  };
}

/** The command line as one file, which needs no package but the two native ones, and those only when it uses them. */
export default defineConfig({
  publicDir: false,
  plugins: [requireOnFirstUse('better-sqlite3'), kernelsPlugin(import.meta.dirname)],
  ssr: { noExternal: true, external: ['webgpu'] },
  build: {
    ssr: 'main/cli/index.ts',
    target: 'node22',
    emptyOutDir: false,
    rolldownOptions: { checks: { bundlerTimings: false }, output: { entryFileNames: 'cli.js', codeSplitting: false } },
  },
});

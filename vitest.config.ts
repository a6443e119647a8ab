import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vitest/config';
import { kernelsPlugin } from './scripts/kernels-plugin.ts';
import { softwareAdapterEnvironment } from './scripts/toolchain/lavapipe.ts';

// Dawn reads the real environment, which the test processes inherit from this one.
Object.assign(process.env, softwareAdapterEnvironment());

const LONG_TESTS = 'test/**/*.long.test.ts';

/** `vitest --mode long` runs the long tests in place of the others. */
export default defineConfig(({ mode }) => ({
  plugins: [svelte({ configFile: false }), kernelsPlugin(import.meta.dirname)],
  test: {
    include: [mode === 'long' ? LONG_TESTS : 'test/**/*.test.ts'],
    exclude: mode === 'long' ? [] : [LONG_TESTS],
    // Generous, because these only catch a hang: no test is about speed.
    testTimeout: mode === 'long' ? 3_600_000 : 180_000,
    hookTimeout: mode === 'long' ? 3_600_000 : 180_000,
    pool: 'forks',
    // Vitest would leave a core idle, which is half of a small machine.
    maxWorkers: '100%',
  },
}));

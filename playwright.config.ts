import { defineConfig } from '@playwright/test';

export default defineConfig({
  projects: ['e2e', 'install'].map((name) => ({ name, testDir: `test/${name}` })),
  // One app at a time: each has a solver and a software GPU to feed.
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  // Generous, because these only catch a hang: no test is about speed.
  timeout: 360_000,
  expect: { timeout: 60_000 },
});

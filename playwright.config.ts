import { defineConfig } from '@playwright/test'

export default defineConfig({
  testMatch: '*.spec.ts',
  // Windows compete for the keyboard's focus.
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // Generous, because no test measures time: these only end one that hangs.
  expect: { timeout: 30_000 },
  projects: [
    { name: 'window', testDir: 'test/window', outputDir: 'test-results/window', timeout: 180_000 },
    { name: 'packaged', testDir: 'test/install', outputDir: 'test-results/packaged', timeout: 900_000 },
  ],
})

import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['test/live/*.test.ts'],
    setupFiles: ['test/support/isolate-home.ts'],
    reporters: ['verbose'],
    // A model on a CPU can take many minutes for one chunk.
    testTimeout: 60 * 60_000,
  },
})

import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'

// Every library is bundled, so the packaged app needs no node_modules. `license` keeps their notices.
const license = { fileName: 'THIRD-PARTY-LICENSES.md' }

export default defineConfig({
  // Lazy imports that speed up the command line are already loaded here, which is no fault.
  main: {
    build: { license, minify: true, rolldownOptions: { checks: { ineffectiveDynamicImport: false } } },
  },
  // A sandboxed preload can't be an ES module.
  preload: { build: { rolldownOptions: { output: { format: 'cjs', entryFileNames: '[name].cjs' } } } },
  renderer: { plugins: [react()], build: { license, minify: true, assetsInlineLimit: 0 } },
})

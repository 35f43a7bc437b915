import { ensureBuilt } from './setup/bundles.js'
import { main, run, tool } from './setup/commands.js'
import { hasDisplay, onDisplay } from './setup/display.js'
import { ensureElectron } from './setup/electron.js'

// Runs a TypeScript script that opens the app's window, with everything that needs set up first.
await main(async () => {
  await ensureBuilt()
  await ensureElectron({ needsXvfb: !hasDisplay })
  return run(onDisplay([...tool('tsx'), ...process.argv.slice(2)]))
})

import { ensureBuilt } from './setup/bundles.js'
import { main, run, tool } from './setup/commands.js'
import { hasDisplay, onDisplay } from './setup/display.js'
import { ensureElectron } from './setup/electron.js'

await main(async () => {
  await ensureBuilt()
  await ensureElectron({ needsXvfb: !hasDisplay })
  return run(onDisplay([...tool('tsx'), 'scripts/bench/index.ts', ...process.argv.slice(2)]))
})

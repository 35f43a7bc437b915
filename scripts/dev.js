import { isRoot, main, run, SetupError, tool } from './setup/commands.js'
import { ensureDependencies } from './setup/dependencies.js'
import { hasDisplay } from './setup/display.js'
import { ensureElectron } from './setup/electron.js'

await main(async () => {
  if (!hasDisplay)
    throw new SetupError('There is no display to open the app on. `npm start` works without one.')
  await ensureDependencies()
  await ensureElectron()
  return run([...tool('electron-vite'), 'dev', ...(isRoot ? ['--noSandbox'] : []), ...process.argv.slice(2)])
})

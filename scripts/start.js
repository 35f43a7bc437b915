import { ensureBuilt } from './setup/bundles.js'
import { isRoot, main, run, say } from './setup/commands.js'
import { hasDisplay } from './setup/display.js'
import { ensureElectron } from './setup/electron.js'

const EXAMPLE = ['out/cli/notarius.cjs', 'run', 'examples/session.txt', '--config', 'examples/offline.yml']

await main(async () => {
  await ensureBuilt()
  if (!hasDisplay) {
    say(
      `There is no display to open the app on, so here is the example in the terminal:\n  node ${EXAMPLE.join(' ')}\n`,
    )
    return run([process.execPath, ...EXAMPLE])
  }
  const { executable } = await ensureElectron()
  // Chromium refuses to start as root with its sandbox on.
  return run([executable, '.', ...(isRoot ? ['--no-sandbox'] : []), ...process.argv.slice(2)])
})

import { ensureBuilt } from './setup/bundles.js'
import { main } from './setup/commands.js'

await main(() => ensureBuilt())

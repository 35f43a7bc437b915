import { ensureBuilt } from './setup/bundles.js'
import { main } from './setup/commands.js'
import { undoLinkToTemporaryClone } from './setup/global-git-install.js'

await main(async () => {
  await ensureBuilt()
  undoLinkToTemporaryClone()
})

import { lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs'
import { join } from 'node:path'
import { root } from './commands.js'

/**
 * For `npm install --global <git URL>`, npm prepares a temporary clone with `--global` still set. That links the
 * clone into the global folder, so the package is unpacked through the link and then deleted with the clone.
 * This puts back the empty folder that npm expects.
 */
export function undoLinkToTemporaryClone() {
  const {
    _PACOTE_NO_PREPARE_: gitUrl,
    npm_config_global: isGlobal,
    npm_config_global_prefix: prefix,
  } = process.env
  if (!gitUrl || isGlobal !== 'true' || !prefix) return
  const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'notarius')
  if (!lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink()) return
  if (realpathSync(installed) !== realpathSync(root)) return
  unlinkSync(installed)
  mkdirSync(installed)
}

import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { isRoot, outputOf, run, say, SetupError, step } from './commands.js'

const LIBRARIES = [
  'libgtk-3-0',
  'libnss3',
  'libasound2',
  'libgbm1',
  'libxss1',
  'libxtst6',
  'fonts-dejavu-core',
]
const XVFB = ['xvfb', 'xauth']

/** On Linux, installs what Electron lacks when it may (as root, with apt), and otherwise names the command. */
export async function ensureSystemPackages(executable, needsXvfb) {
  if (process.platform !== 'linux') return
  const missingLibraries = outputOf(['ldd', executable])?.match(/\S+(?= => not found)/g) ?? []
  const missingPrograms = needsXvfb ? ['xvfb-run', 'xauth'].filter((program) => !isOnPath(program)) : []
  const missing = [...missingPrograms, ...missingLibraries].join(', ')
  if (!missing) return
  if (!isOnPath('apt-get')) {
    throw new SetupError(
      `This system lacks ${missing}. Install them with its package manager, and try again.`,
    )
  }
  const packages = () => [
    ...(missingPrograms.length > 0 ? XVFB : []),
    ...(missingLibraries.length > 0 ? LIBRARIES.map(currentName) : []),
  ]
  if (!isRoot) {
    throw new SetupError(
      `This system lacks ${missing}. Run this, and try again:\n  sudo apt-get install ${packages().join(' ')}`,
    )
  }
  say(`Installing what this system lacks: ${missing}…`)
  // One unreachable source fails the update, though the others may have all that is needed.
  await run(['apt-get', 'update', '-qq'], { stdio: ['ignore', 2, 2] })
  await step(
    ['apt-get', 'install', '-qq', '--yes', '--no-install-recommends', ...packages()],
    "apt-get couldn't install them: see the messages above.",
    { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } },
  )
}

/** Debian 13 and Ubuntu 24.04 renamed some libraries. */
function currentName(name) {
  return outputOf(['apt-cache', 'show', `${name}t64`]) ? `${name}t64` : name
}

function isOnPath(program) {
  return (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, program)))
}

import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { root, say, step, tool } from './commands.js'
import { ensureDependencies } from './dependencies.js'

const bundles = {
  cli: {
    title: 'the command line',
    command: () => [...tool('vite'), 'build', '--config', 'vite.cli.config.ts'],
    outputs: ['out/cli/notarius.cjs'],
  },
  app: {
    title: 'the app',
    command: () => [...tool('electron-vite'), 'build'],
    outputs: ['out/main/index.js', 'out/preload', 'out/renderer'],
  },
}

const INPUT_FOLDERS = ['src', 'examples', 'build']
const INPUT_FILES = [
  'package.json',
  'package-lock.json',
  'tsconfig.json',
  'vite.cli.config.ts',
  'electron.vite.config.ts',
]

/** Installs what is missing, and builds each bundle unless neither it nor its sources have changed. */
export async function ensureBuilt(names = Object.keys(bundles)) {
  await ensureDependencies()
  const sources = fingerprint([...INPUT_FILES, ...INPUT_FOLDERS.flatMap(pathsIn)])
  for (const name of names) {
    const { title, command, outputs } = bundles[name]
    const stamp = join(root, 'out', `.${name}-stamp`)
    if (existsSync(stamp) && readFileSync(stamp, 'utf8') === sources + fingerprint(outputs)) continue
    say(`Building ${title}…`)
    rmSync(stamp, { force: true })
    await step([...command(), '--logLevel', 'warn'], `Building ${title} failed: see the messages above.`)
    writeFileSync(stamp, sources + fingerprint(outputs))
  }
}

function pathsIn(folder) {
  return readdirSync(join(root, folder), { recursive: true })
    .map((path) => join(folder, path))
    .sort()
}

function fingerprint(paths) {
  const hash = createHash('sha256')
  for (const path of paths) {
    const stats = statSync(join(root, path), { throwIfNoEntry: false })
    hash.update(`${path} ${stats?.size} ${stats?.mtimeMs}\n`)
  }
  return hash.digest('hex')
}

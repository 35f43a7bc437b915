import { spawn } from 'node:child_process'
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { root, say, SetupError } from './commands.js'
import { condaDist, installFromConda } from './conda-electron.js'
import { ensureSystemPackages } from './system-packages.js'

const EXECUTABLE =
  { darwin: 'Electron.app/Contents/MacOS/Electron', win32: 'electron.exe' }[process.platform] ?? 'electron'
const electronPackage = join(root, 'node_modules', 'electron')
const downloadedDist = join(electronPackage, 'dist')
const SILENCE_ALLOWED_MS = 10_000

/** Finds or fetches a runtime with the libraries it needs, and names it in the environment for every tool. */
export async function ensureElectron({ needsXvfb = false } = {}) {
  const { dist, origin } = await findRuntime()
  const executable = join(dist, EXECUTABLE)
  const versionFile = join(dist, 'version')
  const version = existsSync(versionFile) ? readFileSync(versionFile, 'utf8').trim().replace(/^v/, '') : null
  say(`Using Electron ${version ?? 'of an unknown version'}, ${origin}.`)
  await ensureSystemPackages(executable, needsXvfb)
  process.env.ELECTRON_OVERRIDE_DIST_PATH = dist
  process.env.ELECTRON_EXEC_PATH = executable
  // Terminals inside Electron editors set it, and it would turn the app into plain Node.
  delete process.env.ELECTRON_RUN_AS_NODE
  return { dist, executable, version, isOwnDownload: dist === downloadedDist }
}

async function findRuntime() {
  const named = process.env.ELECTRON_OVERRIDE_DIST_PATH
  if (named) {
    if (existsSync(join(named, EXECUTABLE)))
      return { dist: resolve(named), origin: 'from ELECTRON_OVERRIDE_DIST_PATH' }
    throw new SetupError(
      `ELECTRON_OVERRIDE_DIST_PATH is ${named}, which has no ${EXECUTABLE}. Correct or unset it.`,
    )
  }
  const downloaded = { dist: downloadedDist, origin: "from Electron's own download" }
  const fromConda = { dist: condaDist, origin: `from conda-forge, kept in ${condaDist}` }
  // Electron writes path.txt once it is wholly unpacked.
  if (existsSync(join(electronPackage, 'path.txt')) && existsSync(join(downloadedDist, EXECUTABLE)))
    return downloaded
  // It is there only if the download failed before, so don't wait for that again.
  if (existsSync(join(condaDist, EXECUTABLE))) return fromConda
  const failure = await download()
  if (!failure) return downloaded
  say(`Electron couldn't be downloaded: ${failure}`)
  if (await installFromConda()) return fromConda
  throw new SetupError(
    'There is no Electron to run. Try again with a connection to github.com, or unpack a release of Electron and name its folder in ELECTRON_OVERRIDE_DIST_PATH.',
  )
}

/** Null, or why it failed. A slow download may take its time, but one that receives nothing is ended. */
async function download() {
  say('Downloading Electron…')
  const folder = mkdtempSync(join(tmpdir(), 'notarius-electron-'))
  const child = spawn(process.execPath, [join(electronPackage, 'install.js')], {
    env: { ...process.env, TMPDIR: folder, TEMP: folder },
    stdio: ['ignore', 'ignore', 'pipe'],
  })
  let complaint = ''
  child.stderr.on('data', (text) => (complaint += text))
  let progress = '0 0'
  const watch = setInterval(() => {
    const before = progress
    progress = `${bytesIn(folder)} ${bytesIn(downloadedDist)}`
    if (progress === before) child.kill()
  }, SILENCE_ALLOWED_MS)
  const code = await new Promise((done) => child.on('close', done))
  clearInterval(watch)
  rmSync(folder, { recursive: true, force: true })
  if (code === 0) return null
  if (child.killed) return `nothing arrived for ${SILENCE_ALLOWED_MS / 1000} seconds`
  return /^.*Error.*$/m.exec(complaint)?.[0] ?? `its installer ended with code ${code}`
}

function bytesIn(folder) {
  try {
    return readdirSync(folder, { recursive: true }).reduce(
      (sum, path) => sum + statSync(join(folder, path)).size,
      0,
    )
  } catch {
    // It isn't there yet, or the installer is moving files.
    return 0
  }
}

import { execFileSync } from 'node:child_process'
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from '@playwright/test'

const checkout = join(import.meta.dirname, '..', '..')
const { version } = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8'))

let folder
test.beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'notarius-install-'))
})
test.afterEach(() => rmSync(folder, { recursive: true, force: true }))

/** As from a user's shell: without what `npm test` adds to the environment, the checkout's programs above all. */
function run(program, args, cwd = folder) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|config_(local_)?prefix)/.test(name),
  )
  const PATH = process.env.PATH.split(':')
    .filter((entry) => !entry.startsWith(checkout))
    .join(':')
  const env = { ...Object.fromEntries(inherited), PATH, XDG_CACHE_HOME: join(folder, 'cache') }
  return execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' })
}

function expectItToWork() {
  const notarius = join(folder, 'bin', 'notarius')
  const installed = join(folder, 'lib', 'node_modules', 'notarius')
  expect(run(notarius, ['--version'])).toContain(version)
  const examples = join(installed, 'examples')
  const result = JSON.parse(
    run(notarius, [
      'run',
      join(examples, 'session.txt'),
      '--config',
      join(examples, 'offline.yml'),
      '--json',
    ]),
  )
  expect(result.artifacts.spells.spell_casts).toContainEqual(
    expect.objectContaining({ caster: 'Wren Ashdown', spell: 'Mage Armor' }),
  )
  expect(readdirSync(installed).filter((name) => ['src', 'node_modules'].includes(name))).toEqual([])
}

test("npm pack's tarball installs globally, and runs outside the checkout", () => {
  run('npm', ['pack', '--pack-destination', folder], checkout)
  run('npm', ['install', '--global', '--prefix', folder, `./notarius-${version}.tgz`])
  expectItToWork()
})

test('the last commit installs globally from a git URL, and runs outside the checkout', () => {
  run('npm', ['install', '--global', '--prefix', folder, `git+${pathToFileURL(checkout).href}`])
  expectItToWork()
})

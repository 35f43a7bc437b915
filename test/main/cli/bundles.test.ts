import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'

const out = join(import.meta.dirname, '../../../out')

// A chunk that is loaded on demand would otherwise show its syntax error only to the user who needs it.
test.each(['main', 'preload', 'renderer', 'cli'])('every script built into out/%s parses', (folder) => {
  const scripts = readdirSync(join(out, folder), { recursive: true }).filter((name) =>
    /\.[cm]?js$/.test(name),
  )
  expect(scripts).not.toEqual([])
  for (const name of scripts) {
    const type = name.endsWith('.cjs') ? 'commonjs' : 'module'
    const { status, stderr } = spawnSync(process.execPath, ['--check', `--input-type=${type}`], {
      input: readFileSync(join(out, folder, name)),
      encoding: 'utf8',
    })
    expect(status, `${name}: ${stderr.slice(-500)}`).toBe(0)
  }
})

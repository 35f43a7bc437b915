import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parse, stringify } from 'yaml'
import { testConnection } from '../../src/main/app/runs/model-check'
import { modelProfileSchema } from '../../src/shared/contracts/model'
import { runResultSchema } from '../../src/shared/contracts/run'
import { spellListSchema } from '../../src/shared/contracts/spell-list'
import { runCli } from '../support/cli'
import { temporaryFolder } from '../support/folders'

const { NOTARIUS_LIVE_URL, NOTARIUS_LIVE_MODEL, NOTARIUS_LIVE_KEY } = process.env
if (!NOTARIUS_LIVE_URL || !NOTARIUS_LIVE_MODEL) {
  throw new Error(
    'Set NOTARIUS_LIVE_URL and NOTARIUS_LIVE_MODEL, and NOTARIUS_LIVE_KEY if the server needs one.',
  )
}
// For a slow machine: only the example's first lines, and a limit for a model that loops.
const { NOTARIUS_LIVE_LINES, NOTARIUS_LIVE_REPLY_TOKENS } = process.env
const profile = modelProfileSchema.parse({
  base_url: NOTARIUS_LIVE_URL,
  model: NOTARIUS_LIVE_MODEL,
  api_key_env: 'NOTARIUS_LIVE_KEY',
  concurrency: 1,
  max_reply_tokens: Number(NOTARIUS_LIVE_REPLY_TOKENS) || undefined,
})

// These are about the model's answer. Any other reason means that request and server don't agree.
const MODEL_MISTAKES = /^(unknown_spell|invalid_shape|invalid_source_refs|reply_cut)$/

test('the server passes the connection test', async () => {
  expect(await testConnection(profile, NOTARIUS_LIVE_KEY ?? null)).toMatchObject({ ok: true })
})

test('the example runs, the server reads each prompt whole, and a resumed run asks for nothing', async () => {
  const cwd = temporaryFolder()
  cpSync('examples', cwd, { recursive: true, filter: (path) => !path.includes('.notarius') })
  const lines = readFileSync(join(cwd, 'session.txt'), 'utf8').split('\n')
  writeFileSync(join(cwd, 'session.txt'), lines.slice(0, Number(NOTARIUS_LIVE_LINES) || undefined).join('\n'))
  const config = parse(readFileSync(join(cwd, 'model.yml'), 'utf8'))
  writeFileSync(join(cwd, 'model.yml'), stringify({ ...config, llm_profiles: { local: profile } }))
  async function notarius(command: string, ...flags: string[]) {
    const ended = await runCli([command, 'session.txt', '--config', 'model.yml', '--json', ...flags], { cwd })
    expect(ended.status, ended.stderr).toBe(0)
    return ended.json()
  }

  const { requests } = await notarius('prompt')
  const { manifest, artifacts } = runResultSchema.parse(await notarius('run'))
  const { chunks } = manifest.lanes[0]
  console.table(
    chunks.map(({ status, reason_codes, usage }, index) => ({
      status,
      reasons: reason_codes.join(),
      estimate: requests[index].tokens,
      ...usage,
    })),
  )
  const casts = spellListSchema.parse(artifacts.spells).spell_casts
  console.log(casts.map(({ caster, spell }) => `${caster}: ${spell}`).join('\n'))

  const reasons = chunks.flatMap(({ reason_codes }) => reason_codes)
  expect(reasons.filter((reason) => !MODEL_MISTAKES.test(reason))).toEqual([])
  expect(
    chunks.some(
      ({ status, reason_codes }) =>
        status === 'accepted' || reason_codes.some((code) => code !== 'reply_cut'),
    ),
    'some reply was read as JSON',
  ).toBe(true)
  expect(manifest.usage.prompt_tokens).toBeGreaterThan(0)
  expect((await notarius('run', '--resume')).manifest.usage.requests).toBe(0)
})

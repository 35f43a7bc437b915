import { join } from 'node:path'
import { expect, test } from 'vitest'
import { evaluate } from '../../../../src/main/app/evaluate'
import { evaluationText } from '../../../../src/main/app/evaluate/report'
import { builtInConfig, loadConfig } from '../../../../src/main/app/pipeline'
import { temporaryFolder } from '../../../support/folders'
import { modelCast, startModelServer } from '../../../support/model-server'

const byCharacter = (...casts: [string, string][]) =>
  JSON.stringify({ scope: 'characters', casts: casts.map(([caster, spell]) => ({ caster, spell })) })
const playing = (name: string) => `characters: [{ name: ${name}, speakers: [Ana] }]`
const TALK = 'GM: The door gives way.\nAna: I cast Bless.\nGM: It takes hold.\nAna: I cast Shatter.\n'
const FIRST = {
  'a.txt': TALK,
  'a.party.yml': playing('Ilse'),
  'a.labels.json': byCharacter(['Ilse', 'Bless'], ['Ilse', 'Fly']),
}
const offline = () => ({ config: builtInConfig(), chunkCache: 'bypass' as const, env: {} })

test('each transcript is scored with its own party, and counts are summed', async () => {
  const folder = temporaryFolder({
    ...FIRST,
    'b.txt': TALK,
    'b.party.yml': playing('Odo'),
    'b.labels.json': byCharacter(['Odo', 'Bless'], ['Odo', 'Shatter']),
    'unlabelled.txt': TALK,
  })
  const evaluation = await evaluate(folder, offline())
  expect(evaluation).toMatchObject({ precision: 0.75, recall: 0.75, f1: 0.75, model: null })
  expect(evaluation.by_file).toMatchObject([
    { file: 'a', f1: 0.5 },
    { file: 'b', f1: 1 },
  ])
  expect(evaluation.by_spell).toMatchObject([
    { spell: 'Bless', f1: 1 },
    { spell: 'Fly', f1: 0 },
    { spell: 'Shatter', precision: 0.5 },
  ])
  expect(evaluation.errors).toBeUndefined()
})

test('errors are listed on request, with their lines', async () => {
  const text = evaluationText(await evaluate(temporaryFolder(FIRST), offline(), { errors: true }))
  expect(text).toContain('a:4 false: Shatter by Ilse\n    I cast Shatter.')
  expect(text).toContain('a missed: Fly by Ilse')
  expect(text).toContain('Precision 0.500, recall 0.500, F1 0.500 over 1 file')
})

test('labels with lines need no party', async () => {
  const labels = JSON.stringify({ casts: [{ spell: 'Bless', lines: [2, 2] }] })
  const folder = temporaryFolder({ 'a.txt': TALK, 'a.labels.json': labels })
  expect(await evaluate(folder, offline())).toMatchObject({ precision: 0.5, recall: 1 })
})

test.each([
  ['no labels', { 'a.txt': TALK }, /has no labelled transcript/],
  ['labels with no transcript', { 'a.labels.json': byCharacter() }, /Put a\.txt beside it/],
  [
    'a label with no lines',
    { 'a.txt': TALK, 'a.labels.json': '{"casts":[{"spell":"Fly"}]}' },
    /a\.labels\.json, casts\[0\]\.lines/,
  ],
  [
    'labels by character but no party',
    { 'a.txt': TALK, 'a.labels.json': byCharacter() },
    /Put a\.party\.yml beside it/,
  ],
])('a folder with %s is refused, with the cause', async (_, files, message) => {
  await expect(evaluate(temporaryFolder(files), offline())).rejects.toThrow(message)
})

test('a model lane also gives its unknown names, its attempts and its cost', async () => {
  const usage = { prompt_tokens: 1000, completion_tokens: 100 }
  const replies = ['Blessing of Nobody', 'Bless'].map((spell) => ({
    content: { spell_casts: [modelCast(spell, 2, 'Ilse')] },
    usage,
  }))
  const server = await startModelServer({ answer: () => replies.shift() })
  const folder = temporaryFolder({
    ...FIRST,
    'config.yml': JSON.stringify({
      version: 1,
      llm_profiles: { local: { base_url: server.url, model: 'test', prices: { input: 10, output: 100 } } },
      pipelines: { session: { artifacts: { spells: { extract: { module: 'dnd/spells', retries: 2 } } } } },
    }),
  })
  const evaluation = await evaluate(folder, {
    ...offline(),
    config: await loadConfig(join(folder, 'config.yml')),
  })
  expect(evaluation).toMatchObject({
    precision: 1,
    model: { unknown_name_rejections: 1, accepted_by_attempt: [0, 1], cost: expect.closeTo(0.04) },
  })
  expect(evaluationText(evaluation)).toContain('0 at attempt 1, 1 at attempt 2')
})

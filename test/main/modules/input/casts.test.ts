import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { builtInConfig, openPipeline } from '../../../../src/main/app/pipeline'
import { runPipeline } from '../../../../src/main/app/pipeline/run'
import { readSourceFor } from '../../../../src/main/app/pipeline/transcript'
import { temporaryFolder } from '../../../support/folders'
import { samples } from './reading'

const scene = JSON.parse(readFileSync(join(samples, 'scene.json'), 'utf8'))
const folder = join(samples, 'transcripts')

async function spellsIn(path: string) {
  const pipeline = await openPipeline({ config: builtInConfig(), env: {} })
  const { artifacts } = await runPipeline(pipeline, await readSourceFor(pipeline, path))
  return artifacts.spells.spell_casts.map(({ spell }) => spell).sort()
}

test.each(readdirSync(folder).filter((name) => name !== 'expected.json'))(
  '%s gives the scene’s four casts',
  async (name) => {
    expect(await spellsIn(join(folder, name))).toEqual(scene.casts.map(({ spell }) => spell).sort())
  },
)

test.each([
  ['a name split across cues', ['I cast Magic', 'Missile at the ghoul.']],
  ['a verb split from its name', ['Then I cast', 'Magic Missile at the ghoul.']],
  ['a recogniser’s loop', Array(30).fill('I cast Magic Missile at the ghoul.')],
])('%s is one cast', async (_, lines) => {
  const cues = lines.map((line, i) => `00:00:${10 + i},000 --> 00:00:${11 + i},000\n${line}\n\n`)
  expect(await spellsIn(join(temporaryFolder({ 'a.srt': cues.join('') }), 'a.srt'))).toEqual([
    'Magic Missile',
  ])
})

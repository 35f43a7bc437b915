import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { builtInConfig, openPipeline } from '../../../../../../src/main/app/pipeline'
import { runPipeline } from '../../../../../../src/main/app/pipeline/run'
import { readSourceFor } from '../../../../../../src/main/app/pipeline/transcript'
import type { SpellList } from '../../../../../../src/shared/contracts/spell-list'

const folder = join(import.meta.dirname, '../../../../../fixtures/samples/transcripts')
// A track alone holds only its speaker's part, so tracks are read by the folder.
const names = Object.keys(JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8')))
const samples = [...new Set(names.map((name) => name.split('/')[0]))]

test.each(samples)('the scene in %s has its four casts', async (name) => {
  const pipeline = await openPipeline({ config: builtInConfig(), chunkCache: 'bypass', env: {} })
  const { artifacts } = await runPipeline(pipeline, await readSourceFor(pipeline, join(folder, name)))
  expect((artifacts.spells as SpellList).spell_casts).toMatchObject([
    { spell: 'Magic Missile' },
    { spell: "Hunter's Mark", level: null },
    { spell: 'Fog Cloud', caster: 'ferryman', caster_from: 'named' },
    { spell: 'Cure Wounds', level: 2 },
  ])
})

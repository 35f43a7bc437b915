import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { builtInConfig, openPipeline } from '../../../../src/main/app/pipeline'
import { runPipeline } from '../../../../src/main/app/pipeline/run'
import { readSourceFor } from '../../../../src/main/app/pipeline/transcript'
import { samples } from './reading'

describe.each(['layouts', 'more'])('the samples in %s', (folder) => {
  const expected = JSON.parse(readFileSync(join(samples, folder, 'expected.json'), 'utf8'))

  test.each(Object.keys(expected))(
    '%s gives its casts, each with its speaker, slot and time',
    async (name) => {
      const pipeline = await openPipeline({ config: builtInConfig(), env: {} })
      const source = await readSourceFor(pipeline, join(samples, folder, name))
      const casts = (await runPipeline(pipeline, source)).artifacts.spells.spell_casts
      const units = casts.map(({ source_refs }) => source.units[source_refs[0].start_unit_id - 1])
      const found = casts.map(({ spell, level }, i) => [units[i].speaker, spell, ...(level ? [level] : [])])
      expect(found).toEqual(expected[name].casts)
      if (expected[name].seconds)
        expect(units.map(({ start }) => Math.floor(start))).toEqual(expected[name].seconds)
      if (expected[name].speakers) {
        expect(new Set(source.units.map(({ speaker }) => speaker)).size).toBe(expected[name].speakers)
      }
      expect(source.warnings.filter(({ code }) => code === 'doubtful_reading')).toEqual([])
    },
  )
})

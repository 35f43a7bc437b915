import { readFileSync } from 'node:fs'
import { emptyParty } from '../../src/shared/party'
import { CONDITIONS, conditions } from './conditions'
import { parseLines } from './corpus'
import { type Example, examplesOf, type Learner } from './examples'
import { seeded } from './random'

const COPIES = 2

function readScenes(): string[][] {
  return readFileSync(new URL('scenes.txt', import.meta.url), 'utf8')
    .split('\n')
    .filter((line) => line !== '' && !line.startsWith('#'))
    .map((line) => line.split(' / '))
}

/** The invented scenes, with names drawn from the catalog, in every condition. */
export function sceneExamples(learner: Learner): Example[] {
  const random = seeded('scenes')
  const pick = <T>(items: T[]): T => items[Math.floor(random() * items.length)]
  const names = learner.vocabulary.names.names.filter(({ nickname }) => !nickname)
  const distinct = names.filter(({ everyday }) => !everyday).map(({ spell }) => spell)
  const everyday = names.filter(({ everyday }) => everyday).map(({ spell }) => spell)
  return readScenes().flatMap((scene) =>
    conditions.flatMap((condition) =>
      Array.from({ length: COPIES }, () => {
        const drawn = { X: pick(distinct), Y: pick(distinct), E: pick(everyday) }
        const lines = scene.map((line) =>
          line.replace(/\b[XYE]\b/g, (mark) => drawn[mark as keyof typeof drawn]),
        )
        const units = parseLines(lines.map((line) => (/^\w+: /.test(line) ? line : `A: ${line}`)))
        const party = { ...emptyParty, game_masters: ['GM'] }
        const copy = CONDITIONS[condition]({ name: String(random()), units, party })
        // A numbered game master can't be told from a few lines.
        const master = copy.units.find((_, index) => copy.origins[index].speaker === 'GM')?.speaker
        copy.party = { ...emptyParty, game_masters: master ? [master] : [] }
        return examplesOf(copy, learner, true, (candidates, origins) => {
          const marked = origins.filter(({ text }, index) => {
            const name = /\+(.*?)\+/.exec(text)?.[1]
            return (
              name !== undefined &&
              (learner.catalog.lookup(name) ?? candidates[index].name.spell) === candidates[index].name.spell
            )
          })
          return new Set(marked).size
        })
      }).flat(),
    ),
  )
}

import { readFileSync } from 'node:fs'
import type { EffectiveCatalog } from '../../src/main/modules/dnd/catalog'
import type { SpellLexicon } from '../../src/main/modules/dnd/extract/rules/candidates/vocabulary'
import { emptyParty } from '../../src/shared/contracts/party'
import { FOLDS, type LineLabel, parseLines, type Session } from './corpus'
import { drawn, seeded, shuffled } from './random'

/** Each scene is learnt by itself this often, as in a short excerpt, and as often within a longer run of scenes. */
const ROUNDS = 3
const SCENES_A_RUN = 12

/** The invented scenes as sessions, with names drawn from the catalog. */
export function sceneSessions(catalog: EffectiveCatalog, vocabulary: SpellLexicon): Session[] {
  const random = seeded('scenes')
  const scenes = readFileSync(new URL('scenes.txt', import.meta.url), 'utf8')
    .split('\n')
    .filter((line) => line !== '' && !line.startsWith('#'))
    .map((line) => line.split(' / ').map((turn) => (/^\w+: /.test(turn) ? turn : `A: ${turn}`)))
  const { names } = vocabulary.names
  const playable = names.filter(({ nickname, spell }) => !nickname && (catalog.facts(spell)?.level ?? 0) < 5)
  const draw = (everyday: boolean): string =>
    drawn(
      playable.filter((name) => name.everyday === everyday),
      random,
    ).spell
  const withNames = (scene: string[]): string[] => {
    const chosen: Record<string, string> = { X: draw(false), Y: draw(false), E: draw(true) }
    return scene.map((line) => line.replace(/\b[XYE]\b/g, (mark) => chosen[mark] ?? mark))
  }
  const scripts = Array.from({ length: ROUNDS * FOLDS }, (_, index) => {
    const fold = index % FOLDS
    const own = shuffled(
      scenes.filter((_, place) => place % FOLDS === fold),
      random,
    )
    const runs = own.map(withNames)
    while (own.length > 0) runs.push(own.splice(0, SCENES_A_RUN).flatMap(withNames))
    return runs.map((lines) => ({ fold, lines }))
  }).flat()
  return scripts.map(({ fold, lines }, index) => ({
    name: `scene ${index}`,
    table: 'scenes',
    fold,
    units: parseLines(lines.map((line) => line.replace(/\+([^+=]*)(=[^+]*)?\+/g, '$1'))),
    party: index % 2 === 0 ? { ...emptyParty, game_masters: ['GM'] } : emptyParty,
    labels: lines.flatMap((line, place) => labelsIn(line, place + 1, catalog)),
  }))
}

/** A cast is written +Name+, or +words=Name+. */
function labelsIn(text: string, line: number, catalog: EffectiveCatalog): LineLabel[] {
  return [...text.matchAll(/\+(?:[^+=]*=)?([^+]*)\+/g)].map(([, name = '']) => {
    const spell = catalog.lookup(name)
    if (spell === null) throw new Error(`scenes.txt: "${name}" is no spell. Write +${name}=Its Name+.`)
    return { line, lines: [line, line], spell, how: 'named', doubtful: false }
  })
}

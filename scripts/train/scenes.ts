import { readFileSync } from 'node:fs'
import { readSource } from '../../src/main/modules/dnd/extract/rules/candidates'
import { emptyParty } from '../../src/shared/party'
import { type Condition, CONDITIONS, conditions } from './conditions'
import { parseLines, type Session } from './corpus'
import { type Example, examplesOf, type Learner } from './examples'
import { seeded, shuffled } from './random'

/** Each scene is learnt by itself once, as in a short excerpt, and this often within a long session. */
const SESSIONS = 3
const SCENES_A_SESSION = 25
const FILLER_LINES = 12

function readScenes(): string[][] {
  return readFileSync(new URL('scenes.txt', import.meta.url), 'utf8')
    .split('\n')
    .filter((line) => line !== '' && !line.startsWith('#'))
    .map((line) => line.split(' / ').map((turn) => (/^\w+: /.test(turn) ? turn : `A: ${turn}`)))
}

/** A real session's lines that name no spell. */
function fillerOf({ units, party }: Session, { vocabulary }: Learner): string[] {
  const { transcript, candidates } = readSource(units, vocabulary, party)
  const naming = new Set(candidates.map(({ start }) => transcript.unit(start)))
  return units
    .filter(({ text }, index) => !naming.has(index) && !text.includes('+'))
    .map(({ speaker, text }) => `${party.game_masters.includes(speaker ?? '') ? 'GM' : 'B'}: ${text}`)
}

/** The invented scenes, with names drawn from the catalog, in every condition. No label of `sessions` is used. */
export function sceneExamples(learner: Learner, sessions: Session[]): Example[] {
  const random = seeded('scenes')
  const filler = sessions.filter((_, index) => index % 10 === 0).flatMap((each) => fillerOf(each, learner))
  const names = learner.vocabulary.names.names.filter(({ nickname }) => !nickname)
  const draw = (everyday: boolean): string => {
    const pool = names.filter((name) => name.everyday === everyday)
    return pool[Math.floor(random() * pool.length)].spell
  }
  const withNames = (scene: string[]): string[] => {
    const drawn: Record<string, string> = { X: draw(false), Y: draw(false), E: draw(true) }
    return scene.map((line) => line.replace(/\b[XYE]\b/g, (mark) => drawn[mark]))
  }
  const afterFiller = (scene: string[]): string[] => {
    const from = Math.floor(random() * filler.length)
    return [...filler.slice(from, from + FILLER_LINES), ...scene]
  }

  const scenes = readScenes()
  return conditions.flatMap((condition) => {
    const scripts = scenes.map(withNames)
    const queue = Array.from({ length: SESSIONS }, () => shuffled(scenes, random)).flat()
    while (queue.length > 0)
      scripts.push(queue.splice(0, SCENES_A_SESSION).map(withNames).flatMap(afterFiller))
    return scripts.flatMap((lines, index) => scriptExamples(`scene ${index}`, lines, condition, learner))
  })
}

function scriptExamples(name: string, lines: string[], condition: Condition, learner: Learner): Example[] {
  const copy = CONDITIONS[condition]({ name, units: parseLines(lines), party: emptyParty })
  // A numbered game master can't be told from a few lines.
  const master = copy.units.find((_, index) => copy.origins[index].speaker === 'GM')?.speaker
  const party = { ...emptyParty, game_masters: master ? [master] : [] }
  return examplesOf({ ...copy, party }, learner, true, ([{ name }], origins) => {
    const casts = origins.filter(({ text }) => {
      const marked = /\+(.*?)\+/.exec(text)?.[1]
      return marked !== undefined && (learner.catalog.lookup(marked) ?? name.spell) === name.spell
    })
    return new Set(casts).size
  })
}

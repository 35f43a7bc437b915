import { type Candidate, readSource } from '../../src/main/modules/dnd/extract/rules/candidates'
import { threadsOf } from '../../src/main/modules/dnd/extract/rules/threads'
import type { Vocabulary } from '../../src/main/modules/dnd/extract/rules/vocabulary'
import { describe } from '../../src/main/modules/dnd/extract/rules/weigh'
import type { EffectiveCatalog } from '../../src/main/modules/dnd/catalog'
import { lookUpParty } from '../../src/shared/party'
import type { Unit } from '../../src/shared/source'
import { type Condition, CONDITIONS, type Copy } from './conditions'
import type { Session } from './corpus'

/** A thread of mentions, of which only the number of casts is known. Features are given by number. */
export interface Example {
  mentions: { own: Int32Array; steps: Int32Array[] }[]
  casts: number
  /** A log misses some casts, and has some that nobody named. An invented scene's count is exact. */
  exact: boolean
}

export class FeatureTable {
  readonly names: string[] = []
  private readonly numbers = new Map<string, number>()

  /** Features with any other word are left out, which keeps names of people out of the weights. */
  constructor(private readonly commonWords: ReadonlySet<string>) {}

  numbersOf(features: string[]): Int32Array {
    return Int32Array.from(features.map((name) => this.numberOf(name)).filter((number) => number >= 0))
  }

  private numberOf(name: string): number {
    let number = this.numbers.get(name)
    if (number === undefined) {
      const words = name.split('=')[1]?.split(' ') ?? []
      const common = words.every((word) => this.commonWords.has(word) || '^$#@'.includes(word))
      number = common ? this.names.push(name) - 1 : -1
      this.numbers.set(name, number)
    }
    return number
  }
}

export interface Learner {
  catalog: EffectiveCatalog
  vocabulary: Vocabulary
  table: FeatureTable
}

/** `count` gives a thread's casts from its candidates and the original units that they are in, or null if unknown. */
export function examplesOf(
  copy: Copy,
  { vocabulary, table }: Learner,
  exact: boolean,
  count: (candidates: Candidate[], origins: Unit[]) => number | null,
): Example[] {
  const reading = readSource(copy.units, vocabulary, copy.party)
  return threadsOf(reading.candidates).flatMap((thread) => {
    const origins = thread.candidates.map(({ start }) => copy.origins[reading.transcript.unit(start)] as Unit)
    const casts = count(thread.candidates, origins)
    if (casts === null) return []
    const mentions = describe(reading, thread).map(({ own, steps }) => ({
      own: table.numbersOf(own),
      steps: steps.map((step) => table.numbersOf(step)),
    }))
    return [{ mentions, casts, exact }]
  })
}

/** A log has only the party's casts, so a creature's thread teaches nothing. */
export function loggedExamples(session: Session, condition: Condition, learner: Learner): Example[] {
  const party = lookUpParty(session.party)
  const copy = CONDITIONS[condition](session)
  const original = new Map(
    copy.units.map(({ speaker }, index) => [speaker, copy.origins[index]?.speaker ?? '']),
  )
  return examplesOf(copy, learner, false, ([first]) => {
    if (!first || first.who.kind === 'creature') return null
    const logged = session.labels.casts.filter(
      ({ spell }) => learner.catalog.lookup(spell) === first.name.spell,
    )
    if (condition === 'no speakers') return logged.length
    const { character, player } = first.who
    const caster = character ?? (player === null ? null : party.playedBy(original.get(player) ?? ''))
    return (
      caster && logged.filter((cast) => party.characterNamed(cast.caster ?? '')?.name === caster.name).length
    )
  })
}

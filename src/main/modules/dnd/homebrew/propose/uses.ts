import { sortBy } from 'es-toolkit'
import type { UnitRange } from '../../../../../shared/contracts/source'
import { lettersOf } from '../../../../../shared/text/words'
import type { KnownNames } from './known-names'
import { lettersOfName, type Sighting, sightingsIn } from './sightings'
import type { SpokenWord } from './talk'

/** A row of a session's review: a run's cast or suggestion, or one that the user added. */
export interface HeardRow {
  spell: string
  source_refs: UnitRange[]
  verdict: 'kept' | 'rejected' | 'counted' | 'suggested'
}

export interface NameUse extends Sighting {
  session: number
  /** The user has accepted or added a cast of it. */
  isKept: boolean
}

/** The session's own sightings, and the names on its rows that no catalog has, less what the review explains. */
export function usesIn(words: SpokenWord[], rows: HeardRow[], known: KnownNames): Omit<NameUse, 'session'>[] {
  const cites = ({ source_refs }: HeardRow, { unit }: SpokenWord): boolean =>
    source_refs.some((range) => range.start_unit_id <= unit.id && unit.id <= range.end_unit_id)
  // Where two signs lead to one name, the stronger is set last.
  const byStart = new Map(
    sortBy(
      sightingsIn(words, (word) => known.isPerson(word)),
      [({ sign }) => sign !== 'declared'],
    ).map((each) => [each.words[0], { ...each, isKept: false }]),
  )
  for (const row of rows.filter(({ spell }) => !known.isListed(spell))) {
    const name = nameAmong(
      words.filter((word) => cites(row, word)),
      row.spell,
    )
    if (!name) continue
    if (row.verdict === 'rejected') byStart.delete(name[0])
    else if (row.verdict === 'kept') byStart.set(name[0], { sign: 'cast', words: name, isKept: true })
    else if ((byStart.get(name[0])?.sign ?? 'declared') === 'declared')
      byStart.set(name[0], { sign: 'used', words: name, isKept: false })
  }
  const counted = rows.filter(
    ({ spell, verdict }) => known.isListed(spell) && ['kept', 'counted'].includes(verdict),
  )
  return [...byStart].flatMap(([first, use]) => {
    const isExplained = (row: HeardRow): boolean =>
      !!first && cites(row, first) && known.couldBe(use.words, row.spell)
    return use.isKept || !(known.opensWithSpell(use.words) || counted.some(isExplained)) ? use : []
  })
}

function nameAmong(words: SpokenWord[], name: string): SpokenWord[] | undefined {
  const letters = lettersOf(name)
  for (const start of words.keys()) {
    for (let end = start + 1; end <= words.length; end++) {
      const said = lettersOf(lettersOfName(words.slice(start, end)))
      if (said === letters) return words.slice(start, end)
      if (!letters.startsWith(said)) break
    }
  }
}

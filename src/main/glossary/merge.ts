import type { Sense } from '../../shared/contracts/glossary'
import { phraseKey } from '../../shared/text/words'

export interface MergedSenses {
  /** The known senses in their places, then the new ones. */
  senses: Sense[]
  /** For each offered sense: whether it is a new term, adds to a known one, or brings nothing. */
  outcomes: ('new' | 'adds' | 'known')[]
  /** Spellings that were left out, each with the reason. */
  leftOut: string[]
}

/** The same for "The Saltspire" and "Saltspire". */
export function keyWithoutArticle(surface: string): string {
  return phraseKey(surface).replace(/^the (?=.)/, '')
}

/** Adds to `known` what it lacks of `offered`. Nothing known is replaced, and no spelling gets a second owner. */
export function mergeSenses(known: readonly Sense[], offered: readonly Sense[]): MergedSenses {
  const senses = [...known]
  const leftOut: string[] = []
  const bySurface = new Map<string, number>()
  const byBareName = new Map<string, number>()
  const byNote = new Map<string, number>()
  const rightNames = new Map<string, string>()
  const mishearings = new Map<string, string>()
  const enter = ({ surface, note, aliases, avoid }: Sense, position: number): void => {
    if (!bySurface.has(phraseKey(surface))) bySurface.set(phraseKey(surface), position)
    if (!byBareName.has(keyWithoutArticle(surface))) byBareName.set(keyWithoutArticle(surface), position)
    if (note !== '' && position < known.length) byNote.set(note, position)
    for (const name of [surface, ...aliases]) rightNames.set(phraseKey(name), surface)
    for (const heard of avoid) mishearings.set(phraseKey(heard), surface)
  }
  senses.forEach(enter)
  // A later term's own name must not be taken as an earlier one's mishearing.
  for (const { surface } of offered)
    if (!rightNames.has(phraseKey(surface))) rightNames.set(phraseKey(surface), surface)

  // "The Raven" may be an inn and "Raven" a person.
  const twinOf = ({ surface, kind }: Sense): number | undefined => {
    const position = byBareName.get(keyWithoutArticle(surface))
    const kinds = [kind, senses[position ?? -1]?.kind]
    return kinds[0] === kinds[1] || kinds.includes('other') ? position : undefined
  }

  const outcomes = offered.map((sense) => {
    // A term that was renamed here is still known by its note.
    const position =
      bySurface.get(phraseKey(sense.surface)) ?? twinOf(sense) ?? byNote.get(sense.note) ?? senses.length
    const before = senses[position]
    const base = before ?? { ...sense, aliases: [], avoid: [] }
    const own = new Set([base.surface, ...base.aliases, ...base.avoid].map(phraseKey))
    const isFree = (name: string, ...owners: Map<string, string>[]): boolean => {
      const owner = owners.map((each) => each.get(phraseKey(name))).find((each) => each !== undefined)
      if (owner === undefined) return true
      if (owner !== base.surface)
        leftOut.push(`"${name}" was left out, because it already stands for ${owner}.`)
      return false
    }
    const fresh = (names: string[], ...owners: Map<string, string>[]): string[] =>
      names.filter((name) => !own.has(phraseKey(name)) && own.add(phraseKey(name)) && isFree(name, ...owners))
    if (!before && !isFree(sense.surface, mishearings)) return 'known'
    // Both forms are said at the table, so the other is kept as an alias.
    const forms = position === twinOf(sense) ? [sense.surface] : []
    const after: Sense = {
      ...base,
      kind: base.kind === 'other' ? sense.kind : base.kind,
      note: base.note || sense.note,
      aliases: [...base.aliases, ...fresh([...forms, ...sense.aliases], mishearings)],
      avoid: [...base.avoid, ...fresh(sense.avoid, mishearings, rightNames)],
    }
    senses[position] = after
    enter(after, position)
    return !before ? 'new' : JSON.stringify(after) === JSON.stringify(before) ? 'known' : 'adds'
  })
  return { senses, outcomes, leftOut }
}

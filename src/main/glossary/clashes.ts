import { NotariusError } from '../../shared/contracts/errors'
import type { Sense } from '../../shared/contracts/glossary'
import { nameKey } from '../../shared/text/names'
import { phraseKey } from '../../shared/text/words'

/** A mishearing that is also another term's mishearing, or a right name of any term. */
interface Clash {
  heard: string
  term: string
  rival: string
  isRightName: boolean
}

function findClashes(senses: readonly Sense[]): Clash[] {
  const active = senses.filter(({ status }) => status === 'active')
  const rightNames = new Map(
    active.flatMap(({ surface, aliases }) => [surface, ...aliases].map((name) => [phraseKey(name), surface])),
  )
  const holders = new Map<string, Set<string>>()
  const clashes: Clash[] = []
  for (const { surface: term, avoid } of active) {
    for (const heard of avoid) {
      const named = rightNames.get(phraseKey(heard))
      if (named !== undefined) clashes.push({ heard, term, rival: named, isRightName: true })
      const earlier = holders.get(phraseKey(heard)) ?? new Set()
      for (const rival of earlier) {
        if (nameKey(rival) !== nameKey(term)) clashes.push({ heard, term, rival, isRightName: false })
      }
      holders.set(phraseKey(heard), earlier.add(term))
    }
  }
  return clashes
}

/** A file that already has a clash stays open to every edit that adds none. */
export function refuseNewClash(before: readonly Sense[], after: readonly Sense[]): void {
  const about = (clashes: Clash[], heard: string): Clash[] =>
    clashes.filter((clash) => phraseKey(clash.heard) === phraseKey(heard))
  const [old, all] = [findClashes(before), findClashes(after)]
  const added = all.find(({ heard }) => about(all, heard).length > about(old, heard).length)
  if (!added) return
  const { heard, rival, isRightName } = added
  const holder = before.find(
    ({ status, avoid }) => status === 'active' && avoid.some((each) => phraseKey(each) === phraseKey(heard)),
  )
  throw new NotariusError(
    'bad_term',
    isRightName && !holder
      ? `"${heard}" is how the term ${rival} is spelled, so it can't be a mishearing.`
      : `"${heard}" already stands for ${holder?.surface ?? rival}. Remove it there first.`,
  )
}

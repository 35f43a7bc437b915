import { maxBy, sumBy } from 'es-toolkit'
import type { Unit } from '../../../../../shared/contracts/source'
import { groupBy } from '../../../../../shared/group-by'
import { loadEnglish } from '../../../../../shared/text/english'
import { isSpeltAlike } from '../../../../../shared/text/likeness'
import { compareText, inTitleCase } from '../../../../../shared/text/names'
import { soundOf } from '../../../../../shared/text/sounds'
import { KnownNames, type TableNames } from './known-names'
import { isEmptyAlone, isFeature, isGear, isRulesTerm } from './not-spells'
import { isSetPhrase, scoreOf } from './score'
import { lettersOfName } from './sightings'
import { spokenWords, type SpokenWord } from './talk'
import { PhraseUsage } from './usage'
import { type HeardRow, type NameUse, usesIn } from './uses'

export interface TableTalk extends TableNames {
  /** Each session is read twice, so that a whole campaign needn't be in memory. */
  sessions: { lines(): Promise<readonly Unit[]>; rows: HeardRow[] }[]
}

export interface UnlistedName {
  heard: string
  /** Its other spellings, the most frequent first. */
  variants: string[]
  /** `session` is a place in `TableTalk.sessions`. */
  places: { session: number; unit: Unit; start: number; end: number }[]
}

const LEAST_SCORE = 0.5
const LEAST_LIKENESS_OF_VARIANTS = 0.8

/** The names that a table casts, uses or rolls for and that its catalog lacks, the likeliest first. */
export async function unlistedNames(talk: TableTalk): Promise<UnlistedName[]> {
  const known = new KnownNames(talk)
  const english = await loadEnglish()
  const sighted: NameUse[] = []
  for (const [session, own] of talk.sessions.entries())
    sighted.push(
      ...usesIn(spokenWords(await own.lines()), own.rows, known).map((use) => ({ ...use, session })),
    )
  const usage = new PhraseUsage(sighted)
  for (const session of talk.sessions) usage.count(spokenWords(await session.lines()))

  const uses = sighted
    .map((use) =>
      use.isKept ? use : { ...use, words: known.publishedIn(use.words) ?? usage.nameIn(use.words) },
    )
    .filter(({ sign, words }) => sign !== 'declared' || isSetPhrase(words, usage, english))
    .filter((use) => use.isKept || mayBeSpell(use, known))
  const spellings = [...groupBy(uses, ({ words }) => lettersOfName(words)).values()]
    .map((own) => ({ own, score: scoreOf(own, usage, english, known) }))
    .sort((a, b) => b.score - a.score || compareText(spellingOf(a.own), spellingOf(b.own)))
  return withVariantsTogether(spellings, known)
    .filter((group) => !group.some(({ own }) => known.isDismissed(spellingOf(own))))
    .map((group) => ({ group, score: sumBy(group, ({ score }) => score) }))
    .filter(({ score }) => score >= LEAST_SCORE)
    .sort((a, b) => b.score - a.score)
    .map(({ group }) => {
      const [heard = '', ...variants] = group.map(({ own }) => spellingOf(own))
      const places = group.flatMap(({ own }) => own.flatMap(placeOf))
      return {
        heard: known.publishedAs(heard) ?? inTitleCase(heard),
        variants,
        places: places.sort((a, b) => a.session - b.session || a.unit.id - b.unit.id),
      }
    })
}

function mayBeSpell({ words, sign }: NameUse, known: KnownNames): boolean {
  const plain = words.map((word) => word.plain)
  const name = written(words)
  if (known.isListed(name) || known.isTerm(name) || isFeature(plain)) return false
  if (known.publishedAs(name)) return true
  if (plain.length === 1 && (isEmptyAlone(plain[0] ?? '') || /'s$/.test(words[0]?.folded ?? ''))) return false
  return sign === 'cast' || !(isGear(plain) || plain.some(isRulesTerm))
}

/** Each spelling joins the first likelier one that it looks or sounds like. Two published names stay apart. */
function withVariantsTogether<T extends { own: NameUse[] }>(spellings: T[], known: KnownNames): T[][] {
  const groups: { letters: string; sounds: string; members: T[] }[] = []
  for (const spelling of spellings) {
    const name = spellingOf(spelling.own)
    const { letters, sounds } = soundOf(name)
    const home = known.publishedAs(name)
      ? undefined
      : groups.find(
          (group) =>
            isSpeltAlike(group.letters, letters, LEAST_LIKENESS_OF_VARIANTS) ||
            (letters.length > 6 && isSpeltAlike(group.sounds, sounds, LEAST_LIKENESS_OF_VARIANTS)),
        )
    if (home) home.members.push(spelling)
    else groups.push({ letters, sounds, members: [spelling] })
  }
  return groups.map(({ members }) => members)
}

function written(words: readonly SpokenWord[]): string {
  return words.map((word) => word.written).join(' ')
}

/** The way in which it is most often written. */
function spellingOf(uses: NameUse[]): string {
  const ways = groupBy(uses, ({ words }) => written(words))
  return maxBy([...ways], ([, own]) => own.length)?.[0] ?? ''
}

function placeOf({ session, words }: NameUse): UnlistedName['places'] {
  const [first] = words
  const last = words.findLast(({ unit }) => unit === first?.unit)
  return first && last ? [{ session, unit: first.unit, start: first.start, end: last.end }] : []
}

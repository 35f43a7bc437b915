import type { Sense, TermMark } from '../../shared/contracts/glossary'
import type { Unit } from '../../shared/contracts/source'
import { type English, loadEnglish } from '../../shared/text/english'
import { hasCapital, phraseKey, withoutPossessive } from '../../shared/text/words'
import { rightSpellingOf, shortNamesOf } from './short-names'
import { activeTerms, type Term } from './store'
import {
  buildIndex,
  findOccurrences,
  isEverydayUse,
  type Occurrence,
  type Spelling,
  spellingsOf,
} from './term-index'

export interface GlossaryLookup {
  /** The active terms, the bundled ones among them. */
  terms: readonly Term[]
  /** Every way in which a term is found: as the glossary spells it out, and by its short names. */
  spellings: readonly Spelling[]
  /** In reading order. Marks never overlap. */
  findTerms(units: readonly Pick<Unit, 'id' | 'text'>[]): TermMark[]
  /** The surface of the one term whose `avoid` list has this name; otherwise null. */
  resolveAvoided(name: string): string | null
  /** The one term that goes by this name, rightly or misheard; otherwise null. */
  termNamed(name: string): Term | null
}

const ROLES_BY_CLAIM: Spelling['role'][] = ['surface', 'alias', 'mishearing', 'short']
const NO_ENGLISH: English = { rateOf: () => 0, isEveryday: () => false }

export async function loadGlossary(senses: readonly Sense[]): Promise<GlossaryLookup> {
  return lookUpGlossary(senses, senses.length > 0 ? await loadEnglish() : NO_ENGLISH)
}

export function lookUpGlossary(senses: readonly Sense[], english: English = NO_ENGLISH): GlossaryLookup {
  const terms = activeTerms(senses)
  const spellings = [...terms.flatMap(spellingsOf), ...shortNamesOf(terms, english)].sort(
    (a, b) => ROLES_BY_CLAIM.indexOf(a.role) - ROLES_BY_CLAIM.indexOf(b.role),
  )
  const index = buildIndex(spellings, english)
  const onlyClaim = (name: string): Spelling | null => {
    const key = phraseKey(name)
    const [first, second] = (index.forms.get(key) ?? []).filter(({ written }) => phraseKey(written) === key)
    return first && first.role !== second?.role ? first : null
  }
  const markOf = (
    { id, text }: Pick<Unit, 'id' | 'text'>,
    { spelling, start, end }: Occurrence,
  ): TermMark => {
    const mark = {
      unit_id: id,
      start,
      end,
      surface: spelling.term.surface,
      avoided: spelling.role === 'mishearing',
    }
    if (!mark.avoided || onlyClaim(spelling.written) !== spelling) return mark
    const heard = text.slice(start, end)
    const stem = withoutPossessive(heard)
    // The plural of a word to avoid is only flagged, since its term's plural may be irregular.
    if (![heard, stem].map(phraseKey).includes(phraseKey(spelling.written))) return mark
    const right = rightSpellingOf(spelling.term, stem)
    return { ...mark, right: stem === heard ? right : withoutPossessive(right) + heard.slice(stem.length) }
  }
  return {
    terms,
    spellings,
    findTerms: (units) =>
      units.flatMap((unit) =>
        findOccurrences(index, unit.text)
          .filter(({ start }, i, all) => all[i - 1]?.start !== start)
          // "The coal" isn't the inn called The Coal. Automatic captions have no capitals to tell them apart by.
          .filter(
            (found) =>
              !isOneWord(found.spelling) ||
              !hasCapital(unit.text) ||
              !isEverydayUse(english, unit.text, found),
          )
          .map((found) => markOf(unit, found)),
      ),
    resolveAvoided(name) {
      const claim = onlyClaim(name)
      return claim?.role === 'mishearing' ? claim.term.surface : null
    },
    termNamed: (name) => onlyClaim(name)?.term ?? null,
  }
}

function isOneWord({ written }: Spelling): boolean {
  return !phraseKey(written).replace(/^the /, '').includes(' ')
}

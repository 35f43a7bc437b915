import { couldBeMisheard } from '../../../../../shared/text/likeness'
import { lettersOf, wordsIn } from '../../../../../shared/text/words'
import type { EffectiveCatalog } from '../../catalog'
import { publishedNames } from '../../catalog/books'
import { FUNCTION_WORDS, NICKNAMES } from '../../extract/rules/text/lexicon'
import { beginningsOf, lettersOfName } from './sightings'
import type { SpokenWord } from './talk'

export interface TableNames {
  catalog: EffectiveCatalog
  /** The names of the party, the creatures and the speakers. */
  people: string[]
  /** Whether the glossary has it. */
  isTerm: (name: string) => boolean
  /** What the user has said is no spell. */
  dismissed: string[]
}

/** What a name already stands for. Names are compared by their letters, so "fire ball" is Fireball. */
export class KnownNames {
  readonly isTerm: TableNames['isTerm']
  private readonly listed: ReadonlySet<string>
  /** The first words of longer names, at which a sighting may have been cut: "pass" and "speak with". */
  private readonly openings: ReadonlySet<string>
  private readonly published: ReadonlyMap<string, string>
  private readonly people: ReadonlySet<string>
  private readonly dismissed: ReadonlySet<string>

  constructor({ catalog, people, isTerm, dismissed }: TableNames) {
    const names = catalog
      .entries()
      .flatMap(({ name, aliases }) => [name, ...aliases, ...(NICKNAMES[name] ?? []), ...name.split('/')])
    this.listed = new Set(names.map(lettersOf))
    this.openings = new Set(
      names
        .map(wordsIn)
        .flatMap((words) => words.slice(1).map((_, last) => words.slice(0, last + 1).join(''))),
    )
    this.published = new Map(publishedNames().map((name) => [lettersOf(name), name]))
    this.people = new Set(
      people.flatMap(wordsIn).filter((word) => word.length > 2 && !FUNCTION_WORDS.has(word)),
    )
    this.dismissed = new Set(dismissed.map(lettersOf))
    this.isTerm = isTerm
  }

  isListed(name: string): boolean {
    const letters = lettersOf(name)
    return [letters, `${letters}s`, letters.replace(/s$/, '')].some((form) => this.listed.has(form))
  }

  /** "Fireball spell" and "Pass" open with a listed spell, but "Light Lance" is a name of its own. */
  opensWithSpell(words: readonly SpokenWord[]): boolean {
    if (this.publishedIn(words)) return false
    // The extractor needs no help with a listed spell after "free", or after its wizard's garbled name.
    if (
      words.length > 2 &&
      (!words[0]?.isCapital || words[0].folded.endsWith("'s")) &&
      this.isListed(lettersOfName(words.slice(1)))
    )
      return true
    const listed = beginningsOf(words).findLast((name) => this.isListed(lettersOfName(name)))
    if (!listed) return this.openings.has(lettersOf(lettersOfName(words)))
    const rest = words.slice(listed.length).find(({ plain }) => plain !== 'of' && plain !== 'the')
    return (
      !(words[0]?.isCapital && rest?.isCapital) || this.isListed(lettersOfName(words.slice(listed.length)))
    )
  }

  /** Whether the words are that spell's name, garbled or cut short. */
  couldBe(words: readonly SpokenWord[], spell: string): boolean {
    const letters = lettersOf(spell)
    const longest = lettersOfName(words)
    const isPart = letters.includes(longest)
    // A longer name that holds the spell's is another name, which the extractor took for it.
    if (this.publishedIn(words) || (!isPart && longest.includes(letters))) return false
    return isPart || beginningsOf(words).some((name) => couldBeMisheard(lettersOfName(name), letters))
  }

  /** The spelling of a published spell from a book that the catalog lacks. */
  publishedAs(name: string): string | undefined {
    return this.listed.has(lettersOf(name)) ? undefined : this.published.get(lettersOf(name))
  }

  publishedIn(words: readonly SpokenWord[]): SpokenWord[] | undefined {
    return beginningsOf(words).findLast((name) => this.publishedAs(lettersOfName(name)))
  }

  isPerson(word: string): boolean {
    return this.people.has(word.includes("'") ? word : lettersOf(word))
  }

  isDismissed(name: string): boolean {
    return this.dismissed.has(lettersOf(name))
  }
}

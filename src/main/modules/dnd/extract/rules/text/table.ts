import {
  type Character,
  lookUpParty,
  type Party,
  type PartyLookup,
} from '../../../../../../shared/contracts/party'
import { FUNCTION_WORDS } from './lexicon'
import { type SourceWords, wordsOf } from './words'

export type TableRole = 'player' | 'master' | 'unknown'

/** Someone whom the party file or a speaker's label names. */
export interface Person {
  name: string
  character: Character | null
}

/** Below this, nobody has said enough to be taken for the game master. */
const WORDS_TO_JUDGE = 600

/** Who is at the table, as far as the party file and the transcript tell. */
export class Table {
  readonly hasMaster: boolean
  private readonly lookup: PartyLookup
  private readonly people = new Map<string, Person>()
  private readonly roles = new Map<string, TableRole>()
  private readonly present = new Set<string | undefined>()
  private readonly firstWords = new Map<string, string>()
  private readonly labelWords = new Set<string>()

  constructor(
    stream: SourceWords,
    private readonly party: Party,
    /** Whether a word is ordinary speech or a spell, and so no name for anyone. */
    readonly isOrdinary: (word: string) => boolean,
  ) {
    this.lookup = lookUpParty(party)
    const members = [
      ...party.characters.map((character) => ({ ...character, character })),
      ...party.creatures.map((creature) => ({ ...creature, character: null })),
    ]
    for (const { name, aliases, character } of members) {
      for (const words of [name, ...aliases].map(wordsOf))
        this.people.set(words.join(' '), { name, character })
    }
    for (const { name } of party.characters) {
      const [given = ''] = wordsOf(name)
      const character = this.lookup.characterNamed(name)
      if (!this.people.has(given) && !FUNCTION_WORDS.has(given)) this.people.set(given, { name, character })
    }
    for (const { speaker } of stream.units) {
      if (speaker === null || this.roles.has(speaker)) continue
      this.roles.set(speaker, this.lookup.isGameMaster(speaker) ? 'master' : 'player')
      this.present.add(this.characterOf(speaker)?.name)
      const [first = ''] = wordsOf(speaker)
      this.firstWords.set(speaker, first)
      this.labelWords.add(first)
    }
    // If everybody has the same label, it doesn't identify a speaker.
    const [only = ''] = this.roles.keys()
    if (this.roles.size === 1 && stream.length > WORDS_TO_JUDGE && !this.characterOf(only)) this.roles.clear()
    if (![...this.roles.values()].includes('master') && this.roles.size > 1) {
      const narrator = narratorOf(stream)
      if (narrator !== null && !this.characterOf(narrator)) this.roles.set(narrator, 'master')
    }
    this.hasMaster = [...this.roles.values()].includes('master')
  }

  role(speaker: string | null): TableRole {
    return (speaker !== null && this.roles.get(speaker)) || 'unknown'
  }

  characterOf(speaker: string): Character | null {
    return this.lookup.playedBy(speaker)
  }

  /** The label stands in where the party doesn't know the speaker. Null for one who plays several characters. */
  casterFor(speaker: string): string | null {
    const character = this.characterOf(speaker)
    if (character) return character.name
    const playsSeveral = this.party.characters.some(({ speakers }) => speakers.includes(speaker))
    return playsSeveral ? null : speaker
  }

  /** Whether their player says nothing in this session, so that someone else runs them. */
  isAbsent({ name, speakers }: Character): boolean {
    return this.roles.size > 0 && !this.present.has(name) && speakers.length > 0
  }

  named(words: string[]): Person | undefined {
    return this.people.get(words.join(' '))
  }

  /** The one player here who goes by this word, or whose character does. */
  playerCalled(word: string): string | undefined {
    if (!this.isPerson(word)) return undefined
    const character = this.people.get(word)?.character
    const [player, ...others] = [...this.roles.keys()].filter((speaker) =>
      character ? this.characterOf(speaker) === character : this.firstWords.get(speaker) === word,
    )
    return others.length === 0 && this.role(player ?? null) === 'player' ? player : undefined
  }

  isPerson(word: string): boolean {
    return this.people.has(word) || this.labelWords.has(word)
  }
}

/** A game master talks most, and says "you" far more than "I". */
function narratorOf(stream: SourceWords): string | null {
  const lengths = new Map<string | null, number>()
  stream.units.forEach(({ speaker, text }) => lengths.set(speaker, (lengths.get(speaker) ?? 0) + text.length))
  const [speaker, characters] = [...lengths].reduce((a, b) => (b[1] > a[1] ? b : a))
  const count = (...said: string[]): number =>
    stream.positionsOf(said).filter((at) => stream.speaker(at) === speaker).length
  return characters >= WORDS_TO_JUDGE * 5 && count('you', 'your') > count('i') * 1.3 + 5 ? speaker : null
}

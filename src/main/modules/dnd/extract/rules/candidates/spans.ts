import type { Frame } from '../text/frame'
import type { Name } from './names'

export interface Span {
  start: number
  /** The position after its last word. */
  end: number
  frame: Frame
}

/** What leads up to some words: "cast", a weaker sign such as "use", the start of a sentence, or nothing. */
export type Sign = 'cast' | 'weak' | 'opening' | 'none'

/** Words that may stand for a spell. */
export interface Mention extends Span {
  name: Name
  /**
   * `part` is one word of a longer name, `pronoun` is the "it" of "I cast it again",
   * `repeat` is the "again" of "I'll try that again", `copy` is "I do the same" after another's spell,
   * and `habit` is the "I shoot" of a player who has an attack cantrip.
   */
  form: 'name' | 'misheard' | 'part' | 'pronoun' | 'repeat' | 'copy' | 'habit'
  inflection: string
  /** How the spell was guessed, if the words don't spell its name. */
  guess?: {
    sign: Sign
    /** How alike the words and the name sound, from 0 to 1. */
    closeness: number
    /** The words spell another spell's name. */
    isOtherName?: boolean
    /** Ordinary talk would hardly come this near to the name by chance. */
    isTelling?: boolean
  }
}

/** What follows "cast" or "use my" when it is no name that the catalog has. */
export type UnknownName = Span

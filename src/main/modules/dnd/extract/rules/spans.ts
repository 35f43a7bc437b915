import type { Frame } from './frame'
import type { Name } from './names'

export interface Span {
  start: number
  /** The position after its last word. */
  end: number
  frame: Frame
}

/** Words that may stand for a spell. */
export interface Mention extends Span {
  name: Name
  /** `part` is one word of a longer name, and `pronoun` is the "it" of "I cast it again". */
  form: 'name' | 'misheard' | 'part' | 'pronoun'
  inflection: string
}

/** What follows "cast" when it is no name that the catalog has. */
export type UnknownName = Span

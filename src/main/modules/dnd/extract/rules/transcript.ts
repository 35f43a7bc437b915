import type { Unit } from '../../../../../shared/source'
import { file } from './lists'

/** What follows a word, and what encloses it. */
export const Mark = { stop: 1, question: 2, exclamation: 4, pause: 8, quoted: 16, aside: 32 } as const

/** A word in one spelling. */
interface Form {
  id: number
  word: string
  written: string
  capital: boolean
  /** The next word of a contraction. */
  rest: Form | null
  /** Where it was last used. */
  latest: number
}

const LETTER = 'A-Za-z0-9\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u1fff\\u3040-\\ud7ff'
const TOKEN = new RegExp(`[${LETTER}]{1,60}(?:['’][${LETTER}]{1,20}){0,3}|\\.{2,3}|--|[.?!,:;"“”()…—&]`, 'g')

const SIGNS = new Map<string, number>([
  ['.', Mark.stop],
  ['?', Mark.stop | Mark.question],
  ['!', Mark.stop | Mark.exclamation],
  ...[',', ':', ';', '..', '...', '…', '--', '—'].map((sign): [string, number] => [sign, Mark.pause]),
  ...['"', '“', '”'].map((sign): [string, number] => [sign, Mark.quoted]),
  ['(', Mark.aside],
  [')', Mark.aside],
])

// Keyed without the apostrophe, which recognisers may drop.
const CONTRACTIONS = new Map(
  Object.entries({
    ill: 'i will',
    im: 'i am',
    id: 'i would',
    ive: 'i have',
    imma: 'i am going to',
    gonna: 'going to',
    wanna: 'want to',
    gotta: 'have to',
    lemme: 'let me',
    lets: 'let us',
    cant: 'can not',
    cannot: 'can not',
    wont: 'will not',
    dont: 'do not',
    didnt: 'did not',
    doesnt: 'does not',
    youre: 'you are',
    hes: 'he is',
    shes: 'she is',
    thats: 'that is',
    '&': 'and',
  }),
)
const CLITICS = new Map(Object.entries({ ll: 'will', re: 'are', ve: 'have', d: 'would', m: 'am', s: 's' }))
const TAKES_IS = new Set(['it', 'what', 'there', 'here', 'who', 'where', 'how'])

/** Lower case, no accents, contractions spelt out, and a possessive's "s" as a word of its own. */
function wordsOfToken(lower: string): string[] {
  if (!/[^a-z\d]/.test(lower)) return CONTRACTIONS.get(lower)?.split(' ') ?? [lower]
  const parts = lower
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .split(/['’]/)
  const joined = parts.join('')
  const stem = parts.slice(0, -1).join('')
  const ending = parts.at(-1) ?? ''
  const contraction = CONTRACTIONS.get(joined)
  if (contraction) return contraction.split(' ')
  if (ending === 't' && stem.endsWith('n')) return [stem.slice(0, -1), 'not']
  const clitic = stem && CLITICS.get(ending)
  return clitic ? [stem, clitic === 's' && TAKES_IS.has(stem) ? 'is' : clitic] : [joined]
}

/** A name or a phrase, in the words that a transcript would have for it. */
export function wordsOf(text: string): string[] {
  const words: string[] = []
  for (const token of text.toLowerCase().match(TOKEN) ?? [])
    if (!SIGNS.has(token)) words.push(...wordsOfToken(token))
  return words
}

/** A source as one run of words, so that nothing depends on where its units were cut. */
export class Transcript {
  readonly length: number
  private readonly forms: Form[] = []
  private readonly formAt: Uint32Array
  /** For each word, where its form was last used before, or -1. It spares a search the whole text. */
  private readonly earlierAt: Int32Array
  private readonly unitAt: Uint32Array
  private readonly marks: Uint8Array
  private readonly starts: Uint32Array
  private readonly speakers: (string | null)[]
  private readonly formsOfWord = new Map<string, Form[]>()

  constructor(readonly units: readonly Unit[]) {
    // No text has more than two words for each character, and pages that are never written take no memory.
    const room = units.reduce((sum, { text }) => sum + text.length, 0) * 2
    this.formAt = new Uint32Array(room)
    this.earlierAt = new Int32Array(room)
    this.unitAt = new Uint32Array(room)
    this.marks = new Uint8Array(room)
    this.starts = new Uint32Array(units.length + 1)
    this.speakers = units.map(({ speaker }) => speaker)
    this.length = this.read()
  }

  private read(): number {
    const { units, formAt, earlierAt, unitAt, marks, starts } = this
    const known = new Map<string, Form | number>(SIGNS)
    let at = 0
    for (let unit = 0; unit < units.length; unit++) {
      const start = at
      const tokens = units[unit]?.text.match(TOKEN) ?? []
      let enclosure = 0
      for (let n = 0; n < tokens.length; n++) {
        const token = tokens[n] ?? ''
        let meaning = known.get(token)
        if (meaning === undefined) known.set(token, (meaning = this.learn(token)))
        if (typeof meaning !== 'number') {
          for (let form: Form | null = meaning; form; form = form.rest, at++) {
            formAt[at] = form.id
            earlierAt[at] = form.latest
            form.latest = at
            unitAt[at] = unit
            marks[at] = enclosure
          }
        } else if (meaning >= Mark.quoted) enclosure ^= token === ')' ? enclosure & meaning : meaning
        else if (at > start) marks[at - 1] = (marks[at - 1] ?? 0) | meaning
      }
      starts[unit + 1] = at
    }
    return at
  }

  private learn(token: string): Form {
    const lower = token.toLowerCase()
    const words = wordsOfToken(lower)
    let rest: Form | null = null
    for (let n = words.length - 1; n > 0; n--) rest = this.addForm(words[n] ?? '', '', false, rest)
    return this.addForm(words[0] ?? '', token, token.charCodeAt(0) !== lower.charCodeAt(0), rest)
  }

  private addForm(word: string, written: string, capital: boolean, rest: Form | null): Form {
    const form = { id: this.forms.length, word, written, capital, rest, latest: -1 }
    this.forms.push(form)
    file(this.formsOfWord, word, form)
    return form
  }

  private form(at: number): Form | undefined {
    return at >= 0 && at < this.length ? this.forms[this.formAt[at] ?? 0] : undefined
  }

  /** Empty outside the transcript. */
  word(at: number): string {
    return this.form(at)?.word ?? ''
  }

  /** `end` is the position after the last word. */
  words(start: number, end: number): string[] {
    const { forms, formAt } = this
    const words: string[] = []
    const last = Math.min(end, this.length)
    for (let at = Math.max(0, start); at < last; at++) words.push(forms[formAt[at] ?? 0]?.word ?? '')
    return words
  }

  written(start: number, end: number): string {
    const tokens = Array.from({ length: end - start }, (_, n) => this.form(start + n)?.written)
    return tokens.filter(Boolean).join(' ')
  }

  isCapital(at: number): boolean {
    return this.form(at)?.capital ?? false
  }

  has(at: number, mark: number): boolean {
    return ((this.marks[at] ?? 0) & mark) !== 0
  }

  /** An index into `units`. */
  unit(at: number): number {
    return this.unitAt[at] ?? 0
  }

  /** The position of a unit's first word, which is also where the unit before it ends. */
  startOf(unit: number): number {
    return this.starts[unit] ?? this.length
  }

  speaker(at: number): string | null {
    return this.speakers[this.unitAt[at] ?? 0] ?? null
  }

  /** Each word that is used, once. */
  vocabulary(): string[] {
    return [...this.formsOfWord.keys()]
  }

  /** Everywhere that any of these words is used, in order. */
  positionsOf(words: Iterable<string>): number[] {
    const found: number[] = []
    for (const word of words) {
      for (const { latest } of this.formsOfWord.get(word) ?? []) {
        for (let at = latest; at >= 0; at = this.earlierAt[at] ?? -1) found.push(at)
      }
    }
    return Array.from(Uint32Array.from(found).sort())
  }
}

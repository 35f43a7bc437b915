import type { Unit } from '../../../../../../shared/contracts/source'

/** Flags for the punctuation after a word, and for the brackets or quotes around it. */
export const Mark = { stop: 1, question: 2, exclamation: 4, pause: 8, quoted: 16, aside: 32 } as const

/** A word in one spelling. */
interface Form {
  word: string
  /** Empty for the later words of a contraction. */
  written: string
  capital: boolean
  /** Everywhere that the word is used, in any spelling. */
  positions: number[]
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
export class SourceWords {
  readonly length: number
  private readonly forms: Form[] = []
  private readonly unitAt: Int32Array
  private readonly marks: Uint8Array
  private readonly starts = [0]
  private readonly positions = new Map<string, number[]>()

  constructor(readonly units: readonly Unit[]) {
    // The arrays get a place for each character, which is always enough. Unused pages take no memory.
    const room = units.reduce((characters, { text }) => characters + text.length, 0)
    this.unitAt = new Int32Array(room)
    this.marks = new Uint8Array(room)
    const { forms, unitAt, marks, starts } = this
    const known = new Map<string, Form[] | number>(SIGNS)
    for (const [unit, { text }] of units.entries()) {
      const start = forms.length
      let enclosure = 0
      for (const token of text.match(TOKEN) ?? []) {
        let meaning = known.get(token)
        if (meaning === undefined) known.set(token, (meaning = this.formsOf(token)))
        if (typeof meaning !== 'number') {
          for (const form of meaning) {
            form.positions.push(forms.length)
            unitAt[forms.length] = unit
            marks[forms.length] = enclosure
            forms.push(form)
          }
        } else if (meaning >= Mark.quoted) enclosure ^= token === ')' ? enclosure & meaning : meaning
        else if (forms.length > start) marks[forms.length - 1] = (marks[forms.length - 1] ?? 0) | meaning
      }
      starts.push(forms.length)
    }
    this.length = forms.length
  }

  private formsOf(token: string): Form[] {
    const lower = token.toLowerCase()
    const capital = token.charCodeAt(0) !== lower.charCodeAt(0)
    return wordsOfToken(lower).map((word, index) => {
      const positions = this.positions.get(word) ?? []
      this.positions.set(word, positions)
      return { word, written: index === 0 ? token : '', capital: capital && index === 0, positions }
    })
  }

  /** Empty outside the source. */
  word(at: number): string {
    return at < 0 ? '' : (this.forms[at]?.word ?? '')
  }

  /** `end` is the position after the last word. */
  words(start: number, end: number): string[] {
    return this.forms.slice(Math.max(0, start), Math.max(0, end)).map(({ word }) => word)
  }

  written(start: number, end: number): string {
    const tokens = this.forms.slice(Math.max(0, start), Math.max(0, end)).map(({ written }) => written)
    return tokens.filter(Boolean).join(' ')
  }

  isCapital(at: number): boolean {
    return this.forms[at]?.capital ?? false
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
    return this.units[this.unit(at)]?.speaker ?? null
  }

  /** Whether a word is the first of its line or of its sentence. */
  opens(at: number): boolean {
    return at === this.startOf(this.unit(at)) || this.has(at - 1, Mark.stop)
  }

  /** Each word that is used, once. */
  vocabulary(): string[] {
    return [...this.positions.keys()]
  }

  /** Everywhere that a word is used, in order. */
  usesOf(word: string): readonly number[] {
    return this.positions.get(word) ?? []
  }

  /** Everywhere that any of these words is used, in order. */
  positionsOf(words: Iterable<string>): number[] {
    return [...words].flatMap((word) => this.usesOf(word)).sort((a, b) => a - b)
  }
}

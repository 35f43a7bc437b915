import type { Unit } from '../../../../../shared/source'

/** What follows a word, and what encloses it. */
export const Mark = { stop: 1, question: 2, exclamation: 4, pause: 8, quoted: 16, aside: 32 } as const

interface Form {
  word: string
  written: string
  capital: boolean
}

const LETTER = 'A-Za-z0-9\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u1fff\\u3040-\\ud7ff'
const TOKEN = new RegExp(`[${LETTER}]{1,60}(?:['’][${LETTER}]{1,20}){0,3}|\\.{2,3}|--|[.?!,:;"“”()…—&]`, 'g')

const PUNCTUATION = new Map<string, number>([
  ['.', Mark.stop],
  ['?', Mark.stop | Mark.question],
  ['!', Mark.stop | Mark.exclamation],
  ...[',', ':', ';', '..', '...', '…', '--', '—'].map((sign): [string, number] => [sign, Mark.pause]),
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
function wordsOfToken(token: string): string[] {
  const lower = token.toLowerCase()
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
  if (/^[A-Za-z]{4,}( [A-Za-z]{5,})*$/.test(text) && !CONTRACTIONS.has(text.toLowerCase())) {
    return text.toLowerCase().split(' ')
  }
  return (text.match(TOKEN) ?? []).filter((token) => !/^[-.?!,:;"“”()…—]/.test(token)).flatMap(wordsOfToken)
}

/** A source as one run of words, so that nothing depends on where its units were cut. */
export class Transcript {
  readonly length: number
  private readonly forms: Form[] = []
  private readonly formAt: Uint32Array
  private readonly unitAt: Uint32Array
  private readonly marks: Uint8Array
  private readonly starts: Uint32Array

  constructor(readonly units: readonly Unit[]) {
    // No text has more words than letters, and pages that are never written take no memory.
    const room = units.reduce((sum, { text }) => sum + text.length + 1, 0) * 2
    this.formAt = new Uint32Array(room)
    this.unitAt = new Uint32Array(room)
    this.marks = new Uint8Array(room)
    this.starts = new Uint32Array(units.length + 1)
    const known = new Map<string, number[]>()
    let length = 0
    units.forEach((unit, index) => {
      length = this.read(unit.text, index, length, known)
      this.starts[index + 1] = length
    })
    this.length = length
  }

  private read(text: string, unit: number, start: number, known: Map<string, number[]>): number {
    const { formAt, unitAt, marks } = this
    let at = start
    let enclosure = 0
    for (const token of text.match(TOKEN) ?? []) {
      let forms = known.get(token)
      if (!forms) {
        const mark = PUNCTUATION.get(token)
        if (mark) {
          if (at > start) marks[at - 1] = (marks[at - 1] ?? 0) | mark
        } else if (token === '"' || token === '“' || token === '”') enclosure ^= Mark.quoted
        else if (token === '(') enclosure |= Mark.aside
        else if (token === ')') enclosure &= ~Mark.aside
        else known.set(token, (forms = this.learn(token)))
        if (!forms) continue
      }
      for (let n = 0; n < forms.length; n++, at++) {
        formAt[at] = forms[n] ?? 0
        unitAt[at] = unit
        marks[at] = enclosure
      }
    }
    return at
  }

  private learn(token: string): number[] {
    const capital = token.charAt(0) !== token.charAt(0).toLowerCase()
    return wordsOfToken(token).map(
      (word, n) => this.forms.push({ word, written: n === 0 ? token : '', capital: capital && n === 0 }) - 1,
    )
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
    const words: string[] = []
    for (let at = Math.max(0, start); at < Math.min(end, this.length); at++) words.push(this.word(at))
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
    return this.units[this.unit(at)]?.speaker ?? null
  }

  /** The positions of the words that pass a test, which is put once to each spelling. */
  find(test: (word: string) => boolean): number[] {
    const passes = this.forms.map(({ word }) => test(word))
    const { formAt, length } = this
    const found: number[] = []
    for (let at = 0; at < length; at++) if (passes[formAt[at] ?? 0]) found.push(at)
    return found
  }
}

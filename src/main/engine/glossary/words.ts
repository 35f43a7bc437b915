// Whole texts are left to regular expressions, which run as machine code from the start. A loop over the
// characters or the words of a session ends before it has been compiled, and takes several times as long.

// Digits and the letters and marks of the world's scripts, as ranges: V8 needs milliseconds to compile \p{L}.
const LETTERS = '0-9A-Za-z\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u1fff\\u2c00-\\u2dff\\u3040-\\ud7ff'
const WORD = `[${LETTERS}]+(?:['’][${LETTERS}]+){0,8}`
const NEXT_WORD = new RegExp(WORD, 'g')
const WORDS_PER_STEP = 64
// As it also takes the end of the text for a word, this can't fail, so it never backtracks.
const STEP_OF_WORDS = new RegExp(`(?:[^${LETTERS}]*(?:${WORD}|$)){${WORDS_PER_STEP}}`, 'y')

/** Lower case, with plain apostrophes. */
export function folded(text: string): string {
  return text.replaceAll('İ', 'I').toLowerCase().replaceAll('’', "'")
}

export function wordsIn(text: string): string[] {
  return text.match(NEXT_WORD) ?? []
}

export function countWords(text: string): number {
  let count = 0
  let counted = 0
  STEP_OF_WORDS.lastIndex = 0
  while (STEP_OF_WORDS.test(text) && STEP_OF_WORDS.lastIndex < text.length) {
    count += WORDS_PER_STEP
    counted = STEP_OF_WORDS.lastIndex
  }
  return count + wordsIn(text.slice(counted)).length
}

/** The first word at or after an offset. */
export function wordFrom(text: string, offset: number): RegExpExecArray | null {
  NEXT_WORD.lastIndex = offset
  return NEXT_WORD.exec(text)
}

export const OPENING_LENGTH = 4
// Beyond this, trying the alternatives costs more than looking every word up.
const MOST_OPENINGS = 4000

/** Finds at least each word that begins with one of these folded openings. A shorter one is a whole word. */
export function patternOfOpenings(openings: ReadonlySet<string>): RegExp {
  if (openings.size === 0 || openings.size > MOST_OPENINGS) return new RegExp(WORD, 'g')
  const list = [...openings].sort().join('|')
  const alternatives = list.replace(/(?<![^|])[a-z]{1,3}(?![^|])/g, '$&\\b').replaceAll("'", "['’]")
  // \b is much the quicker, but knows only ASCII.
  const boundary = /(?:^|\|)[^0-9a-z]/.test(list) ? `(?<![${LETTERS}])` : '\\b'
  return new RegExp(`${boundary}(?:${alternatives})`, 'gi')
}

const INSIDE_WORD = new RegExp(`[${LETTERS}]['’]?$`)

export function beginsWord(text: string, offset: number): boolean {
  return text[offset - 1] === ' ' || !INSIDE_WORD.test(text.slice(Math.max(0, offset - 2), offset))
}

/** The possessive and plural of a folded word or phrase, and unless it is a name, its -ed and -ing forms. */
export function inflectionsOf(base: string, isName: boolean): string[] {
  const forms = [`${base}'s`, pluralOf(base)]
  const of = base.indexOf(' of ')
  if (of > 0) forms.push(pluralOf(base.slice(0, of)) + base.slice(of))
  if (base.endsWith('f') || base.endsWith('fe')) forms.push(`${base.slice(0, base.lastIndexOf('f'))}ves`)
  if (base.endsWith('man')) forms.push(`${base.slice(0, -3)}men`)
  if (isName || base.length < 3) return forms

  if (base.endsWith('e')) forms.push(`${base}d`, `${base.slice(0, -1)}ing`)
  else if (/[^aeiou]y$/.test(base)) forms.push(`${base.slice(0, -1)}ied`, `${base}ing`)
  else {
    const mayDouble = /[^aeiou][aeiou][bdglmnprt]$/.test(base)
    if (mayDouble) forms.push(`${base}${base.slice(-1)}ed`, `${base}${base.slice(-1)}ing`)
    // A word of one syllable always doubles: "cared" is not a form of "car".
    if (!mayDouble || /[aeiou]/.test(base.slice(0, -3))) forms.push(`${base}ed`, `${base}ing`)
  }
  return forms
}

function pluralOf(base: string): string {
  if (!/(?:[sxz]|[cs]h|[^aeiou]y)$/.test(base)) return `${base}s`
  return base.endsWith('y') ? `${base.slice(0, -1)}ies` : `${base}es`
}

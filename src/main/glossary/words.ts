const WORD = /[\p{L}\p{M}\p{N}]+(?:['’][\p{L}\p{M}\p{N}]+){0,8}/gu

export interface Word {
  written: string
  folded: string
  start: number
  end: number
}

/** Lower case, with plain apostrophes. */
export function folded(text: string): string {
  return text.replaceAll('İ', 'I').toLowerCase().replaceAll('’', "'")
}

export function wordsIn(text: string): string[] {
  return text.match(WORD) ?? []
}

export function countWords(text: string): number {
  return wordsIn(text).length
}

/** The words of a text, with their places in it. */
export function locateWords(text: string): Word[] {
  let end = 0
  return wordsIn(text).map((written) => {
    const start = text.indexOf(written, end)
    end = start + written.length
    return { written, folded: folded(written), start, end }
  })
}

/** Two spellings with the same key match the same text. */
export function keyOf(spelling: string): string {
  return wordsIn(folded(spelling.normalize('NFC'))).join(' ')
}

export function isCapitalised(word: string): boolean {
  return word.charAt(0) !== word.charAt(0).toLowerCase()
}

export function hasCapital(text: string): boolean {
  return text !== text.toLowerCase()
}

export function withoutPossessive(text: string): string {
  return text.replace(/['’]s$/i, '')
}

/** A word here has a capital whether or not it is a name. */
export function opensSentence(text: string, offset: number): boolean {
  return !/[\p{L}\p{N},;][^\p{L}\p{N}.!?…:"“\0]*$/u.test(text.slice(Math.max(0, offset - 4), offset))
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

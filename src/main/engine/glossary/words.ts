// Digits and the letters and marks of the world's scripts, as ranges: V8 needs milliseconds to compile \p{L}.
const LETTER = '[0-9A-Za-z\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u1fff\\u2c00-\\u2dff\\u3040-\\ud7ff]'
const WORD = new RegExp(`${LETTER}+(?:['’]${LETTER}+){0,3}`, 'g')

/** Lower case with plain apostrophes, and every character at its old offset. */
export function folded(text: string): string {
  // İ is the one letter that grows in lower case.
  return text.replaceAll('İ', 'I').toLowerCase().replaceAll('’', "'")
}

export function wordsIn(text: string): string[] {
  return text.match(WORD) ?? []
}

/** The possessive and plural of a folded word or phrase, and unless it is a name, its -ed and -ing forms. */
export function inflectionsOf(base: string, isName: boolean): string[] {
  const forms = [`${base}'s`, pluralOf(base)]
  const of = base.indexOf(' of ')
  if (of > 0) forms.push(pluralOf(base.slice(0, of)) + base.slice(of))
  if (/[^f]fe?$/.test(base)) forms.push(base.replace(/fe?$/, 'ves'))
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
  if (/(?:[sxz]|[cs]h)$/.test(base)) return `${base}es`
  return /[^aeiou]y$/.test(base) ? `${base.slice(0, -1)}ies` : `${base}s`
}

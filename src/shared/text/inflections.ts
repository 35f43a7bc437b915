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

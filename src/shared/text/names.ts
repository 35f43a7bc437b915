/** The key under which a name is looked up: case, runs of white space and ’ make no difference. */
export function nameKey(name: string): string {
  return name.normalize('NFC').replaceAll('’', "'").replace(/\s+/g, ' ').trim().toLowerCase()
}

/** Orders by code unit, so that digests and prompts are the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0
}

export function counted(count: number, singular: string, plural: string = `${singular}s`): string {
  return `${count.toLocaleString('en-US')} ${count === 1 ? singular : plural}`
}

/** Puts "Session 2" before "Session 10". */
export const inNaturalOrder = new Intl.Collator('en', { numeric: true }).compare

/** A name that has any capital is left as it is written. */
export function inTitleCase(name: string): string {
  if (name !== name.toLowerCase()) return name
  return name.replace(/(?<=^|\s)(?!(?<=\s)(?:of|the|and|to|from)\b)\p{L}/gu, (letter) => letter.toUpperCase())
}

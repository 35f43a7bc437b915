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

function writtenWordsIn(text: string): string[] {
  return text.match(WORD) ?? []
}

/** The words of a text as they are compared: in lower case, without accents or apostrophes. */
export function wordsIn(text: string): string[] {
  return writtenWordsIn(
    text
      .normalize('NFD')
      .toLowerCase()
      .replace(/['’\p{M}]/gu, ''),
  )
}

/** As `wordsIn`, but an apostrophe parts two words, so that "Ilse's" is found by her name. */
export function wordPartsIn(text: string): string[] {
  return wordsIn(text.replace(/['’]/g, ' '))
}

/** The words run together, so that "hunters mark" and "thunder wave" equal their spells' names. */
export function lettersOf(text: string): string {
  return wordsIn(text).join('')
}

export function countWords(text: string): number {
  return writtenWordsIn(text).length
}

/** The words of a text, with their places in it. */
export function locateWords(text: string): Word[] {
  let end = 0
  return writtenWordsIn(text).map((written) => {
    const start = text.indexOf(written, end)
    end = start + written.length
    return { written, folded: folded(written), start, end }
  })
}

/** A phrase's folded words, joined by spaces. Accents and apostrophes count, so "we'll" is not "well". */
export function phraseKey(spelling: string): string {
  return writtenWordsIn(folded(spelling.normalize('NFC'))).join(' ')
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

/** Whether the word at `offset` begins a sentence, where a capital doesn't show that it is a name. */
export function opensSentence(text: string, offset: number): boolean {
  return !/[\p{L}\p{N},;][^\p{L}\p{N}.!?…:"“\0]*$/u.test(text.slice(Math.max(0, offset - 4), offset))
}

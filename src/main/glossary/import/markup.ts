import { LONGEST_SPELLING } from '../../../shared/contracts/glossary'

const MOST_WORDS_IN_NAME = 10

/** The name that a piece of Markdown shows. A wiki link gives the page's name. */
export function plainName(markdown: string): string {
  return markdown
    .normalize('NFC')
    .replace(/\[\[(?:[^\]|#]*\/)?([^\]|#\\]+)[^\]]*\]\]/g, '$1')
    .replace(/\[([^\]]+)\]\([^)]*\)/g, '$1')
    .replace(
      /[*`]|==|(?<![\p{L}\p{N}])_+|_+(?![\p{L}\p{N}])|\p{Extended_Pictographic}|\ufe0f|[\u200b-\u200f]/gu,
      '',
    )
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^["“]([^"“”]*)["”]$/, '$1')
}

/** Neither prose, a number nor a template's blank. */
export function couldBeName(text: string): boolean {
  return (
    /\p{L}/u.test(text) &&
    text.length <= LONGEST_SPELLING &&
    text.split(' ').length <= MOST_WORDS_IN_NAME &&
    !/[<>{}]|\/.*\//.test(text)
  )
}

/** Several names in one cell or field. A remark in brackets is no name. */
export function splitNames(text: string): string[] {
  return plainName(text.replace(/<br\s*\/?>/gi, ';'))
    .replace(/\([^)]*\)/g, '')
    .split(/[,;|]| \/ /)
    .map(plainName)
    .filter(couldBeName)
}

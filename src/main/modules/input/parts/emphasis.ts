const WIKI_LINK = /\[\[(?:[^[\]|\n]{1,200}\|)?([^[\]\n]{1,200})\]\]/g
const LINK = /!?\[([^[\]\n]{0,200})\]\((?:<|[a-z]+:|[#~./!]|[\w%-]{1,100}[./])[^()\n]{0,500}\)/g
// A mark counts only in a pair, so `2*3`, `marta_dm` and a lone asterisk stay.
const PAIRED =
  /(?<![\p{L}\p{N}\\])(\*{1,3}|_{1,3}|~~|\|\||==|`{1,3})(?=[^\s*_]|[*_]{1,2}[^\s*_])((?:(?!\1)[^]){1,400})(?<![\s\\])\1(?![\p{L}\p{N}])/gu

/** The words of Markdown, without its emphasis, links and escapes. */
export function withoutEmphasis(text: string): string {
  if (!/[*_~|=`[\\]/.test(text)) return text
  return text
    .replace(WIKI_LINK, '$1')
    .replace(LINK, '$1')
    .replace(PAIRED, '$2')
    .replace(PAIRED, '$2')
    .replace(/\\([\\`*_{}[\]()#+.!|~>-])/g, '$1')
}

/** Discord's Markdown also has quotes, headings, code fences and emoji by number. */
export function withoutChatMarkup(text: string): string {
  return withoutEmphasis(
    text
      .replace(/^(?:>{1,3}|#{1,3}|-#) /gm, '')
      .replace(/```(?:\w{1,12}\n)?/g, ' ')
      .replace(/<a?(:\w{1,40}:)\d{1,24}>/g, '$1'),
  )
}

/** Valid as a file's name on every system, and as the target of a wikilink. */
export function safeFileName(words: string, fallback: string): string {
  const name = [...words.replace(/[\\/:*?"<>|#^[\]\p{Cc}]/gu, ' ').replace(/\s+/g, ' ')]
    .slice(0, 60)
    .join('')
    .replace(/^[ .]+|[ .]+$/g, '')
  return /^(|con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name) ? `${fallback} ${name}`.trim() : name
}

/** Valid as a file's name on every system, and as the target of a wikilink. */
export function safeFileName(words: string, fallback: string): string {
  const name = [...words.replace(/%{2,}|[\\/:*?"<>|#^[\]\p{Cc}]/gu, ' ').replace(/\s+/g, ' ')]
    .slice(0, 60)
    .join('')
    .replace(/^[ .]+|[ .]+$/g, '')
  return /^(|con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name) ? `${fallback} ${name}`.trim() : name
}

/** Safe as a file's name on every system, and still recognisable. */
export function slugOf(text: string, maxLength: number): string {
  const words = text
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z\d]+/g)
  return (words ?? []).join('-').slice(0, maxLength).replace(/-$/, '')
}

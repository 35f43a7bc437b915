const BETWEEN_WORDS = String.raw`[\s'’‘"“”,.…:;!?&/()*_–—-]{1,5}`
// Only where words are set apart: other scripts may run them together.
const LATIN = '[a-z\\dà-öø-ɏ]'
const [STARTS_LATIN, ENDS_LATIN] = [new RegExp(`^${LATIN}`, 'i'), new RegExp(`${LATIN}$`, 'i')]

/**
 * Any of these phrases, whatever its case and the punctuation between its words. `start` finds "light" in
 * "lighthouse" but not in "slight", and `whole` in neither.
 */
export function phrasePattern(
  phrases: readonly string[],
  where: 'anywhere' | 'start' | 'whole',
): RegExp | null {
  const sources = phrases.flatMap((phrase) => {
    const words = phrase
      .normalize('NFC')
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join(BETWEEN_WORDS)
    if (words === undefined) return []
    const before = where !== 'anywhere' && STARTS_LATIN.test(words) ? `(?<!${LATIN})` : ''
    const after = where === 'whole' && ENDS_LATIN.test(words) ? `(?!${LATIN})` : ''
    return [before + words + after]
  })
  return sources.length > 0 ? new RegExp(sources.join('|'), 'i') : null
}

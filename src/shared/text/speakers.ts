const ANYBODY = 'speaker|spkr?|sp|voice|guest|participant|person|channel|track'
const UNNAMED = 'unknown|unidentified|unmatched|unnamed|unassigned|unrecogni[sz]ed'
const NUMBERED_LABEL = new RegExp(
  String.raw`^[([]?(?:(?:(?:${UNNAMED})[ _-]?)?(?:${ANYBODY})(?:[ _#-]*\d+|[ _-](?:[a-z?]|unknown))?|(?:${UNNAMED})[ _#-]*\d*|s?\d+|[a-z])[)\]]?(?: \(part \d+\))*$`,
  'i',
)

/** A recogniser's own label, such as SPEAKER_02. It is someone else in the next recording. */
export function isNumberedLabel(label: string): boolean {
  return NUMBERED_LABEL.test(label.trim())
}

const TWO_NAMES = /^(.+?)(?: ?\(([^()]+)\)| ?\[([^[\]]+)\]| as (.+))$/
const PRONOUNS = /\s*[([](?:he|she|they|any|it|ze|xe)\b ?[/,] ?[^)\]]*[)\]]/gi
/** What meeting programs and people put in brackets that isn't a character. */
const NO_CHARACTER =
  /\d|\/|\b(?:co-?host|host|guest|me|you|external|unverified|presenting|presentation|screen|i?phone|ipad|tablet|laptop|mobile|pc|mic|audio|muted|afk|brb|away|remote|online|player|ooc|cont(?:'d|inued)|whisper\w*|to|he|she|they)\b/i

/** The two names of a label such as "Zoe (Ilse)" or "Zoe as Ilse". */
export function namesInLabel(label: string): { player: string; character: string } | null {
  const [, player, ...inside] = TWO_NAMES.exec(label.replace(PRONOUNS, '').trim()) ?? []
  const character = inside.find(Boolean)?.trim()
  if (!player || !character || isNumberedLabel(player) || isNumberedLabel(character)) return null
  return /^\p{Lu}/u.test(character) && !NO_CHARACTER.test(character) ? { player, character } : null
}

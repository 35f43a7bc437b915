import type { SessionDetails } from '../../shared/contracts/campaign'
import { dateIn } from './dates'
import { SIDE_SERIES } from './guess-details'

/** Words that say what a file is, and not which session. */
const WHAT_IT_IS =
  /\b(?:(?:full|raw|clean(?:ed)?|audio|meeting(?: saved)?) )?(?:transcripts?|transcriptions?|recordings?|closed captions?|captions?|subtitles?)\b|\b(?:\d{3,4}x\d{3,4}|cleaned|(?:un)?corrected|unedited|vtt|srt)\b|\(\d\)/gi
/** These may be words of a title, as in "A raw deal" or "The final", so they go only at its end or set apart. */
const VERSION =
  /(?:(?:^|[ ([-]+)(?:raw|edited|proofread|revised|copy(?: \d)?|v\d)[)\]]?)+$|[([](?:raw|final|fixed|clean|draft)[)\]]|^(?:raw|edited) [-–] |^copy of /gi
const KIND_OF_NOTE =
  /(?:^|[ :–—-]+)(?:session )?(?:notes|recap|summary|synopsis)$|^(?:session )?(?:recap|summary|notes) ?[:–—-] /i
const NO_TITLE =
  /^(?:|sessions?(?: [\d.-]+)?(?: notes)?|notes?|report|audio|output|out|merged|raw|cleaned|final|fixed|cc|text|log|chat|index|tracks|craig\b.*|zoom|downloads|desktop|documents|tmp|summaries|old|untitled|[\d .-]+)$/i
const COUNTED =
  /^(?:(?:.{0,40}?\W)??(?:session|episode|ep\.?) ?#?(\d{1,4}(?:\.\d)?)(?![\d/-]\d|\d)|(?:#|chapter |[A-Z]{1,4}[ _-]?)?(\d{1,3}(?:\.\d)?)(?=[:.)] | [-–—|] ))/i
const AROUND = /^[ .,:|)–—-]+|[ ,:|–—-]+$/g

/** What is left of a name without the words for a kind of file or a version. Undefined if that is no title. */
export function titleIn(words: string): string | undefined {
  const trimmed = (text: string): string =>
    text
      .replace(/\(\s*\)|\[\s*\]/g, '')
      .replace(/\s{2,}/g, ' ')
      .replace(AROUND, '')
      .replace(/[ .]+$/, '')
  const title = trimmed(trimmed(words.replace(WHAT_IT_IS, '')).replace(VERSION, ''))
  return NO_TITLE.test(title) ? undefined : title
}

/** Whether a file was named with care, as `The ferry` or `04-ferry` were, and `latest-notes` was not. */
export function isNamedWithCare(name: string, { number, date }: Partial<SessionDetails>): boolean {
  return (number ?? date ?? null) !== null || /^\p{Lu}.*[ _]/u.test(name)
}

/** A title as a person wrote it, such as "12: The ferry". Its punctuation stays, unlike that of a file's name. */
export function readTitle(written: string): { title?: string; number?: number } {
  const plain = written.replace(/\[\[(?:[^\]|]*\|)?|\]\]|[*`]/g, '').trim()
  const undated = plain.replace(dateIn(plain)?.text ?? '', '')
  const counted = SIDE_SERIES.exec(undated)?.index === 0 ? null : COUNTED.exec(undated)
  const rest = undated
    .slice(counted?.[0].length)
    .replace(/\(\s*\)/, '')
    .replace(AROUND, '')
  const title = rest.replace(KIND_OF_NOTE, '').replace(/^["“]([^"“”]*)["”]$/, '$1')
  return {
    ...(titleIn(title) !== undefined && { title }),
    ...(counted && { number: Number(counted[1] ?? counted[2]) }),
  }
}

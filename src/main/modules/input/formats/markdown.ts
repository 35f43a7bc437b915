import { frontMatterOf } from '../../../notes/front-matter'
import type { Format, Skipped } from '../format'
import { stampOf } from '../layout/heads-inline'
import { readUnwrapped } from '../parts/document'
import { withoutEmphasis } from '../parts/emphasis'
import { entityDecoder } from '../parts/markup'
import { NOTES_LINES, transcriptSection } from '../parts/sections'
import { ARROW, CLOCK } from '../parts/time'
import { looseLayouts } from './layouts'
import { table } from './table'

const COMMENT = /<!--(?:(?!<!--)[^]){0,4000}?-->|%%[^%]{0,4000}%%/g
const HEADING = /^#{1,6}[ \t]+(\S.*)$/
const RULE = /^(?:[-*_=] ?){3,80}$|^(?:```|~~~)\w{0,20}$|^> ?\[!\w+\]/
const LIST_OR_QUOTE = /^(?:>\s?){0,5}(?:[-*+]\s{1,4}|\d{1,4}[.)]\s{1,4})?/
const BOLD_START = /^(?:[[(]?\d[\d:.]{2,11}[\])]? )?(\*\*|__)([^*\n]{1,100}?)\1(:?)/
const TABLE_RULE = /^\|? ?:?-{2,}:? ?\|[-:| ]+$/
const EMBED =
  /!\[\[[^[\]\n]{1,200}\]\]|!\[[^[\]\n]{0,200}\](?:\[[^[\]\n]{1,80}\]|\([^()\n]{1,500}\))|<\/?(?:img|iframe|audio|video|details|summary)\b[^<>]{0,500}>/g
const TIME_HEADING = new RegExp(
  String.raw`^#{1,6}[ \t]+[*_[(]{0,4}(${CLOCK})(?:${ARROW}${CLOCK})?[*_\])]{0,4}(?:\([^()]{1,300}\))?(?: ?\{#[^{}]{1,40}\})?$`,
)
const HEADINGS: Skipped = ['heading', 'headings']

/** A transcript may also open with a rule, and have its speech between that and the next. */
function bodyStart(text: string): number {
  const { yaml, end } = frontMatterOf(text)
  return /^(?:[\w-]+:|#)/.test(yaml) && yaml.length <= 8000 ? end : 0
}

export const markdown: Format = {
  key: 'markdown',
  label: 'Markdown',
  mayShowTimeOfDay: true,
  recognises(transcript) {
    const { head, text } = transcript
    const marked = head.filter(
      (line) =>
        BOLD_START.test(line.slice(stampOf(line)?.[0].length).replace(LIST_OR_QUOTE, '')) ||
        /^(?:[-*>] |[*_]|\[\[)[^:]{1,40}:/.test(line),
    )
    if (marked.length > head.length * 0.2 || bodyStart(text) > 0) return true
    if (head.some((line) => TABLE_RULE.test(line))) return true
    if (head.some((line) => TIME_HEADING.test(line))) return true
    // Above a CSV file's header, # starts a comment.
    return head.slice(0, 20).some((line) => HEADING.test(line)) && !table.recognises(transcript)
  },
  async read(transcript) {
    const decode = await entityDecoder(transcript.text)
    const page = transcript.text
      .slice(bodyStart(transcript.text))
      .replace(COMMENT, '')
      .replace(EMBED, '')
      .split('\n')
      .map((line) => line.trim())
    const lines = fromFirstTime(transcriptSection(page)).map((line) => line.replace(TIME_HEADING, '$1'))
    transcript.skip(NOTES_LINES, page.filter(Boolean).length - lines.filter(Boolean).length)
    const headings = lines.flatMap((line) => HEADING.exec(line)?.[1] ?? [])
    // Headings that recur, or that end in a time, name the speaker of what is below.
    const headingsAreSpeakers =
      headings.length > 1 &&
      ((new Set(headings).size <= headings.length * 0.7 &&
        !lines.some((line) => /^[*_]{2}[^*_]{1,60}[*_:]{3}/.test(line))) ||
        headings.filter((heading) => /\d:\d\d\W?$/.test(heading)).length > lines.filter(Boolean).length / 5)
    const bodies = lines.map((line) => {
      const heading = HEADING.exec(line)?.[1]
      if (heading === undefined) return RULE.test(line) ? '' : line.replace(LIST_OR_QUOTE, '')
      if (headingsAreSpeakers && !line.startsWith('# ')) return heading
      transcript.skip(HEADINGS)
      return ''
    })
    const text = withColons(bodies)
      .map((line) => line.replace(/\\$|<br ?\/?>/g, ' '))
      .join('\n')
    return readUnwrapped(
      transcript,
      decode(text.split('\n\n').map(withoutEmphasis).join('\n\n')),
      looseLayouts,
    )
  },
}

/** Where times are headings, what stands above the first is a title or a date, unless it is speech. */
function fromFirstTime(lines: readonly string[]): readonly string[] {
  const first = lines.findIndex((line) => TIME_HEADING.test(line))
  return lines.filter((line, at) => at >= first || !line || HEADING.test(line) || /[:.!?]/.test(line))
}

/** Where most lines are `**Marta** hello`, the bold is the label, and would be lost with the emphasis. */
function withColons(lines: string[]): string[] {
  const lacksColon = (line: string): boolean => {
    const bold = BOLD_START.exec(line)
    return (
      bold !== null &&
      !bold[3] &&
      !bold[2]?.includes(':') &&
      /^ (?![[(]?\d+:\d|[-–—|>·] |\([^()]{1,40}\):)\S/.test(line.slice(bold[0].length, bold[0].length + 50))
    )
  }
  const bare = lines.map(lacksColon)
  if (bare.filter(Boolean).length <= lines.filter(Boolean).length / 2) return lines
  return lines.map((line, i) => (bare[i] ? line.replace(BOLD_START, '$&:') : line))
}

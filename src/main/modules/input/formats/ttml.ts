import type { Format, OpenedFile, Turn } from '../format'
import { carryLabels, labelsOnlyChanges, takeLabels } from '../parts/labels'
import { walkMarkup } from '../parts/markup'
import { parseSeconds, toMilliseconds } from '../parts/time'

interface Rates {
  frames: number
  ticks: number
}

/** A file chooses its own prefixes, as in `tt:p` and `ttm:agent`. */
const localName = (name: string): string => name.slice(name.indexOf(':') + 1)

function secondsOf(time: string | undefined, { frames, ticks }: Rates): number | null {
  const [, count, unit] = /^(\d{1,18}(?:\.\d{1,9})?)(ms|f|t|h|m)$/.exec(time ?? '') ?? []
  const perSecond = { ms: 1000, f: frames, t: ticks, h: 1 / 3600, m: 1 / 60 }[unit ?? '']
  if (perSecond) return Number(count) / perSecond
  const [, clock, frame] = /^(\d+:\d\d:\d\d):(\d{1,2})$/.exec(time ?? '') ?? []
  const seconds = parseSeconds(clock ?? time ?? '')
  return seconds === null ? null : seconds + Number(frame ?? 0) / frames
}

async function read({ text: markup, name }: OpenedFile): Promise<Turn[]> {
  const turns: Turn[] = []
  const agents = new Map<string, string>()
  const rates: Rates = { frames: 30, ticks: 1 }
  // An element's times count from its parent's start, and its speaker is its parent's unless it names one.
  const parents: { offset: number; agent: string | null }[] = []
  let open: Turn | null = null
  let described = ''
  let inName = false
  await walkMarkup(
    markup,
    { name, isXml: true },
    {
      element(fullTag, written) {
        const tag = localName(fullTag)
        const given = new Map(Object.entries(written).map(([key, value]) => [localName(key), value]))
        if (tag === 'tt') {
          rates.frames = Number(given.get('frameRate')) || rates.frames
          rates.ticks = Number(given.get('tickRate')) || rates.ticks
        }
        if (tag === 'agent') described = given.get('id') ?? ''
        if (tag === 'name') {
          inName = !agents.has(described)
          return () => void (inName = false)
        }
        if (open) {
          if (tag === 'metadata') return false
          open.speaker ??= given.get('agent') ?? null
          open.start ??= secondsOf(given.get('begin'), rates)
          // Apple gives each word a span, and no spaces between them.
          if (tag === 'br' || given.has('unit')) open.text += ' '
          return undefined
        }
        const { offset = 0, agent = null } = parents.at(-1) ?? {}
        const [begin = null, end = null, length = null] = ['begin', 'end', 'dur'].map((key) =>
          secondsOf(given.get(key), rates),
        )
        const speaker = given.get('agent') ?? agent
        // Apple's times count from the recording's start all the same.
        const base = markup.lastIndexOf('apple.com', 1000) < 0 ? offset : 0
        parents.push({ offset: base + (begin ?? 0), agent: speaker })
        if (tag === 'p') {
          const until = end ?? (length === null ? null : (begin ?? 0) + length)
          const at = (seconds: number | null): number | null =>
            seconds === null ? null : toMilliseconds(base + seconds)
          turns.push(
            (open = { speaker, start: at(begin ?? (base > 0 ? 0 : null)), end: at(until), text: '' }),
          )
        }
        return () => {
          parents.pop()
          open = null
        }
      },
      text(text) {
        if (open) open.text += text
        else if (inName) agents.set(described, (agents.get(described) ?? '') + text)
      },
    },
  )
  for (const turn of turns) {
    turn.speaker = agents.get(turn.speaker ?? '') ?? turn.speaker
    turn.text = turn.text.trim()
  }
  if (turns.every(({ speaker }) => speaker === null) && !takeLabels(turns) && labelsOnlyChanges(turns)) {
    carryLabels(turns)
  }
  return turns
}

export const ttml: Format = {
  key: 'ttml',
  label: 'TTML subtitles',
  recognises: ({ head }) =>
    head[0]?.[0] === '<' &&
    head.slice(0, 20).some((line) => /<(?:\w{1,9}:)?tt(?:\s+xml|\s*$|>\s*<(?:head|body))/.test(line)),
  read,
}

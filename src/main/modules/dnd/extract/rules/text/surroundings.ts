import { type SpokenCue, cuesIn } from './cues'
import type { Frame } from './frame'
import { sentenceAfter } from './speech'
import type { Table } from './table'
import { Mark, type SourceWords } from './words'

/** What is said around a mention. */
export interface Surroundings {
  /** The rest of its sentence. */
  tail: string[]
  /** How its sentence ends; `open` where no punctuation tells. */
  ending: 'question' | 'exclamation' | 'stop' | 'open'
  /** The words that come next from the same speaker, and from whoever answers. */
  sequel: string[]
  reply: string[]
  /** The position of the reply's first word, or -1. */
  replyAt: number
  /** `prelude` is what was said before its sentence. */
  cues: Record<'lead' | 'tail' | 'sequel' | 'reply' | 'prelude', SpokenCue[]>
}

const TAIL_WORDS = 12
const AFTER_WORDS = 60
/** How many words are read one by one. Further away, only cue phrases count. */
const KEPT_WORDS = 20
const PRELUDE_WORDS = 25

export function readSurroundings(
  stream: SourceWords,
  table: Table,
  { start, end, frame }: { start: number; end: number; frame: Frame },
): Surroundings {
  const positions = sentenceAfter(stream, end - 1, TAIL_WORDS)
  const last = positions.at(-1) ?? end - 1
  const ending = (['question', 'exclamation', 'stop'] as const).find((mark) => stream.has(last, Mark[mark]))
  const speaker = stream.speaker(start)
  const role = table.role(speaker)

  // Without speakers, whatever follows the sentence or its line is taken for the answer.
  const lineEnd = stream.startOf(stream.unit(end - 1) + 1)
  const answerFrom = ending ? last + 1 : Math.min(lineEnd, end + TAIL_WORDS / 2)
  const sequel: string[] = []
  const reply: string[] = []
  let replyAt = -1
  for (let at = end; at < Math.min(end + AFTER_WORDS, stream.length); at++) {
    const other = stream.speaker(at)
    const answers = role === 'unknown' ? at >= answerFrom : other !== speaker
    if (!answers || (role === 'unknown' && at < answerFrom + 8)) {
      if (sequel.length < 30) sequel.push(stream.word(at))
    }
    if (answers && (role !== 'player' || !table.hasMaster || table.role(other) === 'master')) {
      if (reply.push(stream.word(at)) === 1) replyAt = at
    }
  }

  const opening = frame.lead.at(-TAIL_WORDS) ?? frame.lead[0] ?? start
  const prelude = stream.words(opening - PRELUDE_WORDS, opening)
  const tail = positions.map((at) => stream.word(at))
  const lead = frame.lead.slice(-TAIL_WORDS).map((at) => stream.word(at))
  return {
    tail,
    ending: ending ?? 'open',
    sequel: sequel.slice(0, KEPT_WORDS),
    reply: reply.slice(0, KEPT_WORDS),
    replyAt,
    cues: {
      lead: cuesIn(lead),
      tail: cuesIn(ending ? tail : tail.slice(0, 7)),
      sequel: cuesIn(sequel),
      reply: cuesIn(reply),
      prelude: cuesIn(prelude),
    },
  }
}

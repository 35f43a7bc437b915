import { type Cue, cuesIn } from './cues'
import type { Mention } from './spans'
import { sentenceAfter } from './speech'
import type { Table } from './table'
import { Mark, type Transcript } from './transcript'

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
  /** The words before its sentence. */
  prelude: string[]
  cues: Record<'lead' | 'tail' | 'sequel' | 'reply' | 'prelude', Cue[]>
}

const TAIL_WORDS = 12
const AFTER_WORDS = 60
const PRELUDE_WORDS = 25

export function readSurroundings(
  transcript: Transcript,
  table: Table,
  { start, end, frame }: Pick<Mention, 'start' | 'end' | 'frame'>,
): Surroundings {
  const positions = sentenceAfter(transcript, end - 1, TAIL_WORDS)
  const last = positions.at(-1) ?? end - 1
  const ending = (['question', 'exclamation', 'stop'] as const).find((mark) =>
    transcript.has(last, Mark[mark]),
  )
  const speaker = transcript.speaker(start)
  const role = table.role(speaker)

  // Without speakers, whatever follows the sentence or its line is taken for the answer.
  const lineEnd = transcript.startOf(transcript.unit(end - 1) + 1)
  const answerFrom = ending ? last + 1 : Math.min(lineEnd, end + TAIL_WORDS / 2)
  const sequel: string[] = []
  const reply: string[] = []
  let replyAt = -1
  for (let at = end; at < Math.min(end + AFTER_WORDS, transcript.length); at++) {
    const other = transcript.speaker(at)
    const answers = role === 'unknown' ? at >= answerFrom : other !== speaker
    if (!answers || (role === 'unknown' && at < answerFrom + 8)) {
      if (sequel.length < 30) sequel.push(transcript.word(at))
    }
    if (answers && (role !== 'player' || !table.hasMaster || table.role(other) === 'master')) {
      if (reply.push(transcript.word(at)) === 1) replyAt = at
    }
  }

  const opening = frame.lead.at(-TAIL_WORDS) ?? frame.lead[0] ?? start
  const prelude = transcript.words(opening - PRELUDE_WORDS, opening)
  const tail = positions.map((at) => transcript.word(at))
  const lead = frame.lead.slice(-TAIL_WORDS).map((at) => transcript.word(at))
  return {
    tail,
    ending: ending ?? 'open',
    sequel,
    reply,
    replyAt,
    prelude,
    cues: {
      lead: cuesIn(lead),
      tail: cuesIn(ending ? tail : tail.slice(0, 7)),
      sequel: cuesIn(sequel),
      reply: cuesIn(reply),
      prelude: cuesIn(prelude),
    },
  }
}

import type { Survey } from '../candidates'
import type { SpokenCue } from '../text/cues'
import type { Judgement } from './casts'
import type { Frame, Mood } from '../text/frame'
import type { Objection } from '../score/rulings'
import { writtenBySpeaker } from '../text/speech'
import type { SourceWords } from '../text/words'

const ANSWERS: [SpokenCue, string][] = [
  ['save', 'spoke of a save'],
  ['attack', 'spoke of an attack roll'],
  ['healing', 'spoke of healing'],
  ['damage', 'spoke of damage'],
  ['narration', 'described it'],
  ['consent', 'agreed'],
]

const DOUBTS: Partial<Record<Mood | Objection, string>> = {
  'taken back': 'it seems to have been taken back',
  refused: 'it seems to have been refused',
  'another time': 'it seems to be about another time',
  'used again': 'it may be an earlier cast, used again',
  'not a spell': 'it may be ordinary light',
  prepared: 'it seems to be a change of prepared spells',
  'too high': 'it is far above the level of the other spells',
  'the same casting': 'it may be a second casting, or the same as one nearby',
  able: 'it may be only an option',
  obliged: 'it may be only a plan',
  query: 'it may be only a question',
  supposed: 'it may be only supposed',
  past: 'it may be a recap',
  negated: 'it may have been ruled out',
}

/** The words from the subject to the verb, as they were written. */
export function leadIn(stream: SourceWords, frame: Frame): string {
  const from = frame.joined || frame.subject === 'none' ? frame.verbIndex : frame.subjectIndex
  const opener = frame.mood === 'request' ? 1 : 0
  const words = frame.lead.slice(Math.max(0, from - opener), frame.verbIndex + 1)
  return words
    .map((at) => stream.written(at, at + 1))
    .filter(Boolean)
    .join(' ')
}

/** Why a mention was taken or suspected, in words for the reviewer. */
export function explain(
  { stream, table }: Survey,
  { candidate, restatements, isCast, objection }: Judgement,
): string {
  const { posting, frame, form, name, around } = candidate
  if (posting?.kind === 'card') return 'Posted as a spell card.'
  if (posting) return `Cast by a command to a dice bot${posting.answer ? ', which confirmed it' : ''}.`

  const said = `"${leadIn(stream, frame)}"`
  const hasVerb = ['cast', 'use', 'hurl', 'do', 'name'].includes(frame.verb) && said.length > 2
  const how =
    frame.subject === 'third'
      ? 'Narrated'
      : frame.mood === 'request'
        ? 'Asked for'
        : isCast
          ? 'Declared'
          : 'Said'
  const reasons = [hasVerb ? `${how} with ${said}` : 'Named with no word for casting']
  if (form === 'habit') reasons.push(`${name.spell} is the attack cantrip that they last spoke of`)
  else if (form === 'pronoun' || form === 'repeat' || form === 'copy')
    reasons.push(`${name.spell} was the spell last spoken of`)
  else if (form !== 'name' || name.nickname) {
    reasons.push(
      `"${writtenBySpeaker(stream, candidate)}" ${form === 'misheard' ? 'sounds like' : 'is short for'} ${name.spell}`,
    )
  }
  const answer = ANSWERS.find(([cue]) => around.cues.reply.includes(cue))
  if (answer) {
    const byMaster = table.role(stream.speaker(around.replyAt)) === 'master'
    reasons.push(`${byMaster ? 'the game master' : 'someone'} then ${answer[1]}`)
  }
  if (restatements.length > 0) reasons.push('it is named again nearby')
  const doubt = DOUBTS[objection ?? frame.mood]
  if (doubt && !isCast) reasons.push(doubt)
  return `${reasons.join('; ')}.`
}

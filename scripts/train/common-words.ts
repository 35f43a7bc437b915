import { Transcript, wordsOf } from '../../src/main/modules/dnd/extract/rules/transcript'
import type { Session } from './corpus'

/** The words that most sessions use in lower case, and that name nobody at the table. It needs no labels. */
export function commonWordsOf(sessions: Session[]): string[] {
  const tallies = new Map<string, { sessions: Set<Session>; lower: number; all: number }>()
  const people = new Set<string>()
  for (const session of sessions) {
    const transcript = new Transcript(session.units)
    for (let at = 0; at < transcript.length; at++) {
      const tally = tallies.get(transcript.word(at)) ?? { sessions: new Set(), lower: 0, all: 0 }
      tallies.set(transcript.word(at), tally)
      tally.all++
      if (transcript.isCapital(at)) continue
      tally.lower++
      tally.sessions.add(session)
    }
    for (const { name, aliases } of session.party.characters) {
      for (const word of [name, ...aliases].flatMap(wordsOf)) people.add(word)
    }
  }
  const common = [...tallies].filter(
    ([word, tally]) =>
      tally.sessions.size >= sessions.length * 0.4 && /^[a-z]+$/.test(word) && !people.has(word),
  )
  const ordinary = common.filter(([, { lower, all }]) => lower >= all * 0.1).map(([word]) => word)
  return [...new Set([...ordinary, 'i', 'okay', 'yeah', 'oh', 'yep', 'yes'])].sort()
}

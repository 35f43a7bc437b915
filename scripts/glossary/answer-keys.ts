import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { phraseKey, withoutPossessive } from '../../src/shared/text/words'
import { type Sense, senseSchema } from '../../src/shared/contracts/glossary'
import type { Unit } from '../../src/shared/contracts/source'
import { readList } from '../../src/main/glossary/import/list'
import { readUnits } from './transcripts'

/** A campaign whose owner keeps a table of wrong and right spellings. */
export interface AnswerKey {
  name: string
  /** The right spellings alone. */
  terms: Sense[]
  /** The right spellings of each wrong one, all as keys. */
  rightOf: Map<string, string[]>
  transcripts: (readonly Unit[])[]
}

const LIST = 'notes/vtt_transcription_corrections.md'

export async function readAnswerKeys(folder: string): Promise<AnswerKey[]> {
  const keys: AnswerKey[] = []
  for (const name of readdirSync(folder).filter((each) => existsSync(join(folder, each, LIST)))) {
    const rows = readList(readFileSync(join(folder, name, LIST), 'utf8'), null).senses.filter(
      ({ avoid }) => avoid,
    )
    const rightOf = new Map<string, string[]>()
    for (const { surface, avoid = [] } of rows) {
      for (const wrong of avoid.map((each) => phraseKey(withoutPossessive(each)))) {
        rightOf.set(wrong, [...(rightOf.get(wrong) ?? []), phraseKey(withoutPossessive(surface))])
      }
    }
    const surfaces = new Set(rows.map(({ surface }) => withoutPossessive(surface)))
    const raw = readdirSync(join(folder, name), { recursive: true, encoding: 'utf8' })
      .filter((path) => path.endsWith('.vtt') && !path.includes('.cleaned.') && !path.includes('.old/'))
      .sort()
    const transcripts = await Promise.all(raw.map((path) => readUnits(join(folder, name, path))))
    if (raw.length > 0)
      keys.push({
        name,
        terms: [...surfaces].map((surface) => senseSchema.parse({ surface })),
        rightOf,
        transcripts,
      })
  }
  return keys
}

/** A list may give a first name where the term is the whole name, or the reverse. */
export function isListed({ rightOf }: AnswerKey, heard: string, term: string): boolean {
  const words = phraseKey(term).split(' ')
  return (rightOf.get(phraseKey(heard)) ?? []).some((right) =>
    right.split(' ').some((word) => word.length > 2 && words.includes(word)),
  )
}

import type { SessionDetails } from '../../../shared/contracts/campaign'
import { fieldsOf } from '../../notes/front-matter'
import { guessDetails } from './guess-details'

const DATE_KEY =
  /^(?:(?:session|play|real|irl|recording)[ _-]?)?date(?:[ _-]?played)?$|^(?:played|recorded)(?:[ _-]?(?:on|at))?$/i
const NUMBER_KEY = /^(?:session|episode)(?:[ _-]?(?:number|num|no|#))?$|^number$/i

/** The title, number and date that a note's front matter gives. */
export function statedDetails(text: string): Partial<SessionDetails> {
  const fields = Object.entries(fieldsOf(text).fields)
  const valuesOf = (key: RegExp): string[] =>
    fields.flatMap(([name, value]) =>
      key.test(name) && typeof value === 'string' && value.trim() !== '' ? value.trim() : [],
    )
  const date = valuesOf(DATE_KEY)
    .map((value) => guessDetails(value.replaceAll('/', '-')).date)
    .find(Boolean)
  const number = valuesOf(NUMBER_KEY).find((value) => /^\d{1,4}(\.\d+)?$/.test(value))
  const [title] = valuesOf(/^title$/i)
  return {
    ...(title && { title: title.slice(0, 200) }),
    ...(date && { date }),
    ...(number && { number: Number(number) }),
  }
}

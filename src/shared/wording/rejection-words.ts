import { upperFirst } from 'es-toolkit'
import type { FailedAttempt } from '../contracts/run'

const SUMMARIES: Record<string, string> = {
  unknown_spell: 'The model named a spell that isn’t in your catalog.',
  invalid_source_refs: 'The model cited lines that it wasn’t given.',
  invalid_shape: 'The model’s answer wasn’t in the form that was asked for.',
}

const FIELDS: Record<string, string> = {
  source_refs: 'list of lines',
  start_unit_id: 'first line',
  end_unit_id: 'last line',
}

const itemOf = (list: string, index: string): string =>
  `${list === 'moments' ? 'moment' : 'cast'} ${Number(index) + 1}`

/** A validator's stored message names places in the model's JSON. These put each in the table's words, in order. */
const REWORDINGS: readonly (readonly [RegExp, (...groups: string[]) => string])[] = [
  [/^Not in the spell catalog:/g, () => 'Not in your catalog:'],
  [
    /^Not a range within units (\d+) to (\d+):/g,
    (first, last) => `This part has lines ${first} to ${last}, but`,
  ],
  [/^Not a (?:spell list|list of moments): /g, () => ''],
  // Notarius adds the version itself, to any answer that has a list.
  [/^schema_version [^;]*; /g, () => ''],
  [/spell_casts\[\d+\] "((?:[^"\\]|\\.)*)"?/g, (name) => `“${name}”`],
  [/(spell_casts|moments)\[(\d+)\] cites/g, (list, index) => `${itemOf(list, index)} cites lines`],
  [
    /(spell_casts|moments)\[(\d+)\]\S*?\.(\w+)(?:\[\d+\])? (?!unknown key)/g,
    (list, index, field) => `${itemOf(list, index)}’s ${FIELDS[field] ?? field.replaceAll('_', ' ')} `,
  ],
  [/(spell_casts|moments)\[(\d+)\]\S*/g, itemOf],
  [
    /(?<!")\b(spell_casts|moments) (?!unknown key)/g,
    (list) => `the list of ${list === 'moments' ? list : 'casts'} `,
  ],
  [/(?<=^|; )\S+ (?=unknown key)/g, () => 'the answer '],
  [/unknown key "([^"]*)"/g, (key) => `has “${key}”, which wasn’t asked for`],
  [/(?<=^|; )(?=expected )/g, () => 'the answer '],
  [
    /(?:Too (?:small|big): |Invalid \w+: )?expected [^;]*?(?=;|\.?$)/g,
    () => 'isn’t of the right kind or size',
  ],
  [/must not be empty/g, () => 'is empty'],
  [/(\d+) more omitted/g, (count) => `and ${count} more`],
]

/** Why a part wasn't read. A reply that no validator saw has a message that is plain already. */
export function rejectionSummary({ reason_code, message }: FailedAttempt): string {
  return SUMMARIES[reason_code] ?? withoutSettingKeys(message)
}

/** What was wrong with one attempt, in detail. */
export function attemptInWords({ reason_code, message }: FailedAttempt): string {
  if (!(reason_code in SUMMARIES)) return withoutSettingKeys(message)
  return upperFirst(
    REWORDINGS.reduce(
      (text, [pattern, reword]) => text.replace(pattern, (_match, ...groups: string[]) => reword(...groups)),
      message,
    ),
  )
}

/** Advice names a setting and then its key in a config file, which the window doesn't show. */
function withoutSettingKeys(message: string): string {
  return message.replace(/ \((?:max_\w+|\w+_tokens|timeout_seconds|concurrency)\)/g, '')
}

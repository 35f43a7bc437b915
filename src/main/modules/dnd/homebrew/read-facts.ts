import { type HomebrewFacts, SPELL_SCHOOLS, statedFacts } from '../../../../shared/contracts/homebrew-facts'
import { isObject } from '../../../encoding/loose-json'
import { headerKey } from '../../../encoding/table'
import { levelIn, schoolIn } from './level-line'

/** 5etools gives a school as one letter, and Foundry as three. */
const SCHOOL_CODES = ['a abj', 'c con', 'd div', 'e enc', 'v evo', 'i ill', 'n nec', 't trs']

/** The facts among an entry's fields or a row's cells. One that can't be understood stays unknown. */
export function factsInFields(fields: Iterable<[string, unknown]>): HomebrewFacts | undefined {
  const byKey = new Map(Array.from(fields, ([key, value]) => [headerKey(key), value]))
  const first = <T>(keys: string[], read: (value: unknown) => T | undefined): T | undefined =>
    keys.map((key) => read(byKey.get(key))).find((fact) => fact !== undefined)
  return statedFacts({
    level: first(['levelint', 'spelllevel', 'level', 'lvl'], (value) => levelIn(textOf(value))),
    school: first(['school', 'spellschool', 'level'], schoolOf),
    time: first(['castingtime', 'casttime', 'time', 'activation'], (value) => timeIn(textOf(value))),
    concentration:
      first(['concentration', 'requiresconcentration', 'conc'], yesOrNo) ??
      first(['components'], flagsConcentration) ??
      first(['properties', 'duration'], holdsConcentration),
  })
}

/** The facts of a line such as `2nd-level illusion`, and of the labelled lines below it. */
export function factsInLines([heading = '', ...below]: readonly string[]): HomebrewFacts | undefined {
  const after = (label: RegExp): string | undefined =>
    below.find((line) => label.test(line))?.replace(label, '')
  return statedFacts({
    level: levelIn(heading),
    school: schoolIn(heading),
    time: timeIn(after(/^casting time\b/i) ?? ''),
    concentration: holdsConcentration(heading) === true || holdsConcentration(after(/^duration\b/i)),
  })
}

/** Tools wrap a value in a list, or in an object that names it. */
function textOf(value: unknown): string {
  const inner: unknown = Array.isArray(value) ? value[0] : value
  const plain = isObject(inner) ? (inner.name ?? inner.unit ?? inner.type ?? inner.value) : inner
  return typeof plain === 'string' || typeof plain === 'number' ? String(plain).slice(0, 200).trim() : ''
}

function schoolOf(value: unknown): string | undefined {
  const text = textOf(value).toLowerCase()
  return SPELL_SCHOOLS[SCHOOL_CODES.findIndex((codes) => codes.split(' ').includes(text))] ?? schoolIn(text)
}

function timeIn(text: string): HomebrewFacts['time'] {
  const [unit] = /bonus|reaction|action|minute|hour|\bmin\b|\bday/.exec(text.toLowerCase()) ?? []
  return unit === undefined || unit === 'bonus' || unit === 'reaction' || unit === 'action' ? unit : 'longer'
}

function yesOrNo(value: unknown): boolean | undefined {
  if (typeof value === 'boolean') return value
  const text = textOf(value)
  return /^(?:y|yes|true|x|c|1|✓)$/i.test(text) || (/^(?:n|no|false|0)$/i.test(text) ? false : undefined)
}

/** Older Foundry versions keep flags among the components, and may leave out those that are off. */
function flagsConcentration(components: unknown): boolean | undefined {
  return isObject(components) && 'vocal' in components ? components.concentration === true : undefined
}

/** A duration, or Foundry's list of properties, says so when a spell needs concentration. */
function holdsConcentration(value: unknown): boolean | undefined {
  const says = (part: unknown): boolean =>
    isObject(part) ? part.concentration === true : /\bconc(?:entration)?\b/i.test(textOf(part))
  return Array.isArray(value) ? value.some(says) : textOf(value) === '' ? undefined : says(value)
}

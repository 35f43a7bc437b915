import { isObject, type JsonObject, textAt, valueAt } from '../../../encoding/loose-json'
import { headerKey } from '../../../encoding/table'
import { type HomebrewFindings, splitAliases } from './findings'
import { factsInFields } from './read-facts'

const NAME_KEYS = ['name', 'spellname', 'spell', 'title']
const ALIAS_KEYS = ['alias', 'aliases', 'aka', 'altnames']
const SPELL_KEYS = ['school', 'castingtime', 'levelint', 'spelllevel', 'components']
const OTHER_KEYS = [
  'type',
  'spells',
  'items',
  'results',
  'hitpoints',
  'challengerating',
  'rarity',
  'armorclass',
  'hitdie',
]

function field(entry: JsonObject, keys: string[]): unknown {
  const byKey = new Map(Object.entries(entry).map(([key, value]) => [headerKey(key), value]))
  return keys.map((key) => byKey.get(key)).find((value) => value !== undefined)
}

/** 5etools, Foundry, Open5e, 5e-database, TASMAS's corrections, an overlay, or a plain array. */
export function readJson(json: unknown, findings: HomebrewFindings): void {
  findings.title =
    [
      textAt(json, '_meta', 'sources', 0, 'full'),
      textAt(json, 'results', 0, 'document__title'),
      textAt(json, 'results', 0, 'document', 'name'),
      textAt(json, 'catalogs', 0, 'source', 'title'),
    ].find(Boolean) ?? null
  if (textAt(json, 'next'))
    findings.report(
      null,
      'this is one page of a longer list. Import the other pages too, or fetch it with a higher limit.',
    )
  if (isObject(json) && isCorrections(json)) {
    for (const [i, [name, aliases]] of Object.entries(json).entries())
      findings.add(`entry ${i + 1}`, name, [aliases].flat())
  } else visit(json, '', findings)
}

const CONTAINERS = ['spell', 'spells', 'results', 'items', 'catalogs', 'data', 'entries']

/** A map from the right name to what gets heard. */
function isCorrections(json: JsonObject): boolean {
  const values = Object.values(json)
  const isStrings = (value: unknown): boolean =>
    Array.isArray(value) && value.every((entry) => typeof entry !== 'object' || entry === null)
  const hasFields = Object.keys(json).some((key) =>
    [...CONTAINERS, ...NAME_KEYS, '_meta'].includes(key.toLowerCase()),
  )
  return !hasFields && values.filter(isStrings).length * 2 >= values.length
}

/** Only where spells are kept, since classes, items and a spell's own sections have names too. */
function visit(value: unknown, place: string, findings: HomebrewFindings, holdsSpells = false): void {
  if (Array.isArray(value)) {
    // In a Foundry pack, a later line replaces or deletes an earlier one with its id.
    const latest = new Map(value.map((entry) => [textAt(entry, '_id'), entry as unknown]))
    const isSpellList = holdsSpells || value.some((entry) => isObject(entry) && isListedSpell(entry))
    value.forEach((entry, i) => {
      const id = textAt(entry, '_id')
      if (id !== '' && (latest.get(id) !== entry || valueAt(entry, '$$deleted'))) return
      if (isObject(entry) && (holdsSpells || isSpell(entry) || (isSpellList && !isOther(entry))))
        addSpell(entry, `${place}[${i}]`, findings)
      else if (isObject(entry)) visit(entry, `${place}[${i}]`, findings)
      else if (holdsSpells || place === '') findings.add(`${place}[${i}]`, entry)
    })
  } else if (isObject(value)) {
    if (isSpell(value)) return addSpell(value, place || 'the spell', findings)
    const lists = Object.entries(value).filter(
      ([key]) => CONTAINERS.includes(key.toLowerCase()) && !(key === 'data' && 'type' in value),
    )
    for (const [key, inner] of lists)
      visit(inner, place ? `${place}.${key}` : key, findings, /^spells?$/i.test(key))
    if (lists.length > 0 || (place !== '' && !holdsSpells)) return
    // Spells by name: { "Brine Whistle": { "level": 0 } }
    for (const [name, entry] of Object.entries(value)) {
      if (isObject(entry) && field(entry, [...SPELL_KEYS, 'level']) !== undefined)
        addSpell({ name, ...entry }, name.slice(0, 40), findings)
    }
  }
}

function isSpell(entry: JsonObject): boolean {
  if ('system' in entry || ('data' in entry && 'type' in entry)) return entry.type === 'spell'
  const hasLevel =
    field(entry, ['level']) !== undefined &&
    typeof field(entry, NAME_KEYS) === 'string' &&
    !('spells' in entry)
  return entry.type === 'spell' || hasLevel || field(entry, SPELL_KEYS) !== undefined
}

/** In a list, an entry with only a name is a spell too, unless it shows that it is something else. */
function isListedSpell(entry: JsonObject): boolean {
  return isSpell(entry) || (!isOther(entry) && field(entry, NAME_KEYS) !== undefined)
}

function isOther(entry: JsonObject): boolean {
  return (
    field(entry, OTHER_KEYS) !== undefined || /\/api\/(?!.*spells\/)/.test(textAt(entry, 'url').slice(0, 200))
  )
}

function addSpell(entry: JsonObject, place: string, findings: HomebrewFindings): void {
  const aliases = field(entry, ALIAS_KEYS) ?? []
  // Foundry keeps a spell's fields one level down, as the catalog's own JSON tab does.
  const fields = [entry.system, entry.data, entry.facts].find(isObject) ?? entry
  findings.add(
    place,
    field(entry, NAME_KEYS),
    typeof aliases === 'string' ? splitAliases(aliases) : [aliases].flat(),
    factsInFields(Object.entries(fields)),
  )
}

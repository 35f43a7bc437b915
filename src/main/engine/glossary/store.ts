import { hash } from 'node:crypto'
import {
  glossarySchema,
  LONGEST_SPELLING,
  type Scope,
  SCOPES,
  type Sense,
  senseSchema,
  STATUSES,
} from '../../../shared/glossary'
import { nameKey } from '../../../shared/names'
import { coreSenses } from './core-terms'
import { readPlainTerms } from './plain-yaml'

export interface Term {
  /** As its first active sense writes it. */
  surface: string
  /** The active ones, most confident first. */
  senses: [Sense, ...Sense[]]
}

const SENSE_KEY_COUNT = Object.keys(senseSchema.shape).length

/** The senses of a glossary file, in its order. An error names the file, line and key. */
export async function parseGlossary(text: string, fileName: string): Promise<Sense[]> {
  const senses = readPlainTerms(text)?.map(asPlainSense)
  if (senses?.every((sense) => sense !== null)) return senses
  const { parseYaml } = await import('../../encoding/yaml')
  return parseYaml(text, fileName, glossarySchema).value.terms
}

/** What `senseSchema` makes of an ordinary entry, in a tenth of its time. Null leaves the entry to the schema. */
function asPlainSense(entry: Record<string, unknown>): Sense | null {
  const sense: Record<string, unknown> = {
    surface: null,
    definition: '',
    status: 'active',
    confidence: 1,
    scope: 'campaign',
    critical: false,
    avoid: [],
    ...entry,
  }
  const { definition, confidence, avoid } = sense
  if (typeof definition === 'string') sense.definition = definition.trim()
  const isOrdinary =
    Object.keys(sense).length === SENSE_KEY_COUNT &&
    isSpelling(sense.surface) &&
    typeof definition === 'string' &&
    STATUSES.includes(sense.status as Sense['status']) &&
    typeof confidence === 'number' &&
    confidence <= 1 &&
    SCOPES.includes(sense.scope as Scope) &&
    typeof sense.critical === 'boolean' &&
    Array.isArray(avoid) &&
    avoid.every(isSpelling)
  return isOrdinary ? (sense as Sense) : null
}

function isSpelling(value: unknown): boolean {
  return (
    typeof value === 'string' && value !== '' && value.length <= LONGEST_SPELLING && value === value.trim()
  )
}

/** A file's active terms, and the bundled ones of which it has no sense of its own. */
export function activeTerms(senses: readonly Sense[], scopes: readonly Scope[] = SCOPES): Term[] {
  const terms = new Map<string, Term>()
  const written = new Set<string>()
  const add = (key: string, sense: Sense): void => {
    if (sense.status !== 'active' || !scopes.includes(sense.scope)) return
    const term = terms.get(key)
    if (term) term.senses.push(sense)
    else terms.set(key, { surface: sense.surface, senses: [sense] })
  }
  for (const sense of senses) {
    const key = nameKey(sense.surface)
    written.add(key)
    add(key, sense)
  }
  for (const sense of coreSenses) if (!written.has(sense.surface)) add(sense.surface, sense)
  const active = [...terms.values()]
  for (const term of active) {
    if (term.senses.length > 1) term.senses.sort((a, b) => b.confidence - a.confidence)
  }
  return active
}

/** Depends on the surface alone, so it is the same in every process and release. */
export function glossaryUrn(surface: string): string {
  return `glossary:${hash('sha256', surface.trim().toLowerCase()).slice(0, 8)}`
}

import { partition, uniq, uniqBy, upperFirst } from 'es-toolkit'
import type { Manifest } from '../contracts/manifest'
import type { Usage } from '../contracts/model'
import { counted } from '../text/names'

export interface Fact {
  section: string
  what: string
  value: string
}

export function costLabel(cost: number): string {
  return cost > 0 && cost < 0.01 ? 'under $0.01' : `$${cost.toFixed(2)}`
}

const planActions: Record<Manifest['chunk_plan']['action'], string> = {
  generated: 'Made for this run, and stored',
  reused: 'Reused from an earlier run',
  refreshed: 'Made anew, replacing the stored one',
  bypassed: 'Made for this run only',
}

/** Digests say only whether two runs had the same input, so they come last, apart from the rest. */
export const FINGERPRINTS = 'Fingerprints'

/** The engine's keys in the table's words. One that isn't here is shown as it is. */
const plainNames: Record<string, string> = {
  generic: 'Size',
  'dnd/scenes': 'Scenes',
  'dnd/spells': 'A model, looking for spells',
  'dnd/moments': 'A model, looking for moments',
  'dnd/spells/rules': 'The offline extractor',
  'srd-5.1': 'The free rules (SRD 5.1)',
  shape: 'the answer’s form',
  catalog: 'spell names',
  source_refs: 'cited lines',
}

const stageNames: Record<string, string> = {
  source: 'Opening',
  chunk: 'Cutting',
  extract: 'Reading',
  merge: 'Joining parts',
  output: 'Saving',
  total: 'In all',
}

const slotNames: Record<string, string> = {
  spell_catalog: 'Catalog file',
  party: 'Party',
  glossary: 'Glossary',
}

const metadataNames: Record<string, [section: string, what: string, words?: (value: unknown) => string]> = {
  base_catalog_id: ['Catalog', 'Starts from', (id) => plain(String(id))],
  overlay_ids: ['Catalog', 'Adds', (ids) => overlaysInWords([ids].flat().map(String))],
  rules: ['Catalog', 'Edition'],
  rules_version: ['Extractor', 'Version'],
  catalog_digest: [FINGERPRINTS, 'Catalog'],
  prompt_input_digest: [FINGERPRINTS, 'Spell names sent'],
  prompt_hash: [FINGERPRINTS, 'Instructions'],
  schema_hash: [FINGERPRINTS, 'Answer’s form'],
  weights_digest: [FINGERPRINTS, 'Offline scoring'],
}

/** A manifest in words, for reading one and for comparing two. */
export function manifestFacts(manifest: Manifest): Fact[] {
  const { source, chunk_plan: plan, resume } = manifest
  const facts: Fact[] = []
  const add = (section: string, what: string, value: unknown): void => {
    if (value !== null && value !== undefined) facts.push({ section, what, value: shown(value) })
  }
  add('Transcript', 'Format', source.format)
  add('Transcript', 'Length', counted(source.unit_count, 'line'))
  add(FINGERPRINTS, 'Transcript', source.digest)
  add(
    'Parts',
    'Cut by',
    [plain(plan.producer.module), plan.producer.llm_profile?.model].filter(Boolean).join(', with '),
  )
  if (plan.requested_module !== plan.producer.module) add('Parts', 'Asked for', plain(plan.requested_module))
  add('Parts', 'The cut was', planActions[plan.action])
  add(FINGERPRINTS, 'Parts', plan.plan_digest)
  for (const { slot, digest } of manifest.references)
    add(FINGERPRINTS, slotNames[slot] ?? sentence(slot), digest)
  for (const lane of manifest.lanes) {
    const checks = lane.validators.map((key) => plainNames[key.slice(key.lastIndexOf('/') + 1)] ?? key)
    add('Extractor', 'Read by', plain(lane.module))
    add('Extractor', 'Model', lane.llm_profile && `${lane.llm_profile.model} at ${lane.llm_profile.origin}`)
    add('Extractor', 'Tries for a part', `Up to ${lane.retries + 1}`)
    add('Extractor', 'Checks', upperFirst(shown(checks)))
    for (const [key, value] of Object.entries(lane.metadata)) {
      const [section, what, words] = metadataNames[key] ?? ['Extractor', sentence(key)]
      add(section, what, words ? words(value) : value)
    }
  }
  // A run that was continued or tried again cost what all its legs did.
  const usage = manifest.total_usage ?? manifest.usage
  if (usage.requests > 0) for (const [what, value] of usageFacts(usage)) add('Tokens', what, value)
  if (resume.reused_chunks > 0) add('Earlier work', 'Reused', counted(resume.reused_chunks, 'part'))
  if (resume.invalidated.length > 0)
    add('Earlier work', 'Not reused', resume.invalidated.map(whyNotReused).join(' '))
  add('Earlier work', 'Second try of', manifest.parent_run_id && `Run ${manifest.parent_run_id}`)
  for (const [stage, ms] of Object.entries(manifest.timings_ms)) {
    add(
      'Timings',
      stageNames[stage] ?? sentence(stage),
      ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`,
    )
  }
  return partition(
    uniqBy(facts, ({ section, what }) => `${section}:${what}`),
    ({ section }) => section !== FINGERPRINTS,
  ).flat()
}

function plain(key: string): string {
  return plainNames[key] ?? key
}

/** A campaign starts with every book, so those are counted, and only its own lists are named. */
function overlaysInWords(ids: string[]): string {
  const [books, own] = partition(ids, (id) => id.startsWith('book.'))
  const lists = own.map((id) => `“${upperFirst(id.replace(/[-._]+/g, ' '))}”`)
  const all = books.length > 0 ? [counted(books.length, 'published book'), ...lists] : lists
  return new Intl.ListFormat('en').format(all) || 'Nothing'
}

/** The engine's stored sentence, without its lanes, checkpoints and keys. */
function whyNotReused(reason: string): string {
  const damaged = /has ([\d,]+) damaged/.exec(reason)?.[1]
  if (damaged) return `Damaged answers were asked for again: ${damaged}.`
  const changes = /because of a change in (.*)\.$/.exec(reason)?.[1]?.split(', ')
  if (!changes) return 'No earlier answers could be used.'
  const causes = changes.map((change) => {
    if (/catalog|overlay|prompt_input/.test(change)) return 'the catalog'
    if (/_hash|validators/.test(change)) return 'what is asked of the model'
    if (change === 'the chunk plan') return 'how the transcript is cut'
    if (change === 'the parent run') return 'the run that is tried again'
    return change.replace(/ reference$|'s \w+$/, '')
  })
  return `There was a change in ${new Intl.ListFormat('en').format(uniq(causes))}.`
}

function usageFacts(usage: Usage): [string, unknown][] {
  return [
    ['Requests', usage.requests],
    ['Prompt', usage.prompt_tokens],
    ['Cached', usage.cached_tokens],
    ['Reply', usage.completion_tokens],
    ['Paid for', usage.paid_tokens],
    ['Cost', usage.cost === null ? null : costLabel(usage.cost)],
  ]
}

function sentence(key: string): string {
  return key.charAt(0).toUpperCase() + key.slice(1).replaceAll('_', ' ')
}

function shown(value: unknown): string {
  if (Array.isArray(value)) return value.map(shown).join(', ') || 'None'
  if (typeof value === 'number') return value.toLocaleString('en-US')
  return typeof value === 'string'
    ? value.replace(/^sha256:([0-9a-f]{12})[0-9a-f]+$/, '$1')
    : JSON.stringify(value)
}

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

const metadataNames: Record<string, [section: string, what: string]> = {
  catalog_digest: ['Catalog', 'Digest'],
  base_catalog_id: ['Catalog', 'Base'],
  overlay_ids: ['Catalog', 'Overlays'],
}

/** A manifest in words, for reading one and for comparing two. */
export function manifestFacts(manifest: Manifest): Fact[] {
  const { source, chunk_plan: plan, resume } = manifest
  const facts: Fact[] = []
  const add = (section: string, what: string, value: unknown): void => {
    if (value !== null && value !== undefined) facts.push({ section, what, value: shown(value) })
  }
  add('Source', 'Format', source.format)
  add('Source', 'Length', counted(source.unit_count, 'line'))
  add('Source', 'Digest', source.digest)
  add('Plan', 'Status', planActions[plan.action])
  add('Plan', 'Asked for', plan.requested_module)
  add(
    'Plan',
    'Made by',
    [plan.producer.module, plan.producer.llm_profile?.model].filter(Boolean).join(', with '),
  )
  add('Plan', 'Digest', plan.plan_digest)
  for (const { slot, size_bytes, digest } of manifest.references) {
    add('References', slot, `${counted(size_bytes, 'byte')}, ${shown(digest)}`)
  }
  for (const lane of manifest.lanes) {
    add('Extractor', 'Module', lane.module)
    add('Extractor', 'Model', lane.llm_profile && `${lane.llm_profile.model} at ${lane.llm_profile.origin}`)
    add('Extractor', 'Retries', lane.retries)
    add('Extractor', 'Validators', lane.validators)
    for (const [key, value] of Object.entries(lane.metadata)) {
      add(...(metadataNames[key] ?? ['Extractor', sentence(key)]), value)
    }
  }
  // A run that was continued or tried again cost what all its legs did.
  const usage = manifest.total_usage ?? manifest.usage
  if (usage.requests > 0) for (const [what, value] of usageFacts(usage)) add('Tokens', what, value)
  if (resume.reused_chunks > 0) add('Resume', 'Reused', counted(resume.reused_chunks, 'chunk'))
  if (resume.invalidated.length > 0) add('Resume', 'Done again because', resume.invalidated.join(' '))
  add('Resume', 'Tries again for', manifest.parent_run_id)
  for (const [stage, ms] of Object.entries(manifest.timings_ms)) {
    add('Timings', sentence(stage), ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`)
  }
  return facts.filter(
    (fact, i) => facts.findIndex((f) => f.section === fact.section && f.what === fact.what) === i,
  )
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
    ? value.replace(/^(sha256:[0-9a-f]{12})[0-9a-f]+$/, '$1…')
    : JSON.stringify(value)
}

import * as z from 'zod'
import { bisect } from '../../../shared/bisect'
import type { Claim } from '../../../shared/contracts/decision'
import type { RunComparison, RunReport } from '../../../shared/contracts/inspection'
import type { ChunkRecord } from '../../../shared/contracts/manifest'
import type { RunResult } from '../../../shared/contracts/run'
import { casterLabel, linesLabel } from '../../../shared/wording/cast-words'
import { manifestFacts } from '../../../shared/wording/manifest-facts'
import type { CampaignFolder } from '../../campaign/folder'
import { transcriptOf } from '../../campaign/formats'
import { readRun, readSession, readUnits } from '../../campaign/sessions'
import { vocabularyOf } from '../../campaign/vocabulary'
import { recordKinds } from '../../records'
import { resolveCaster } from '../../records/casts/casters'
import { castClaim, type CastFields, spellKeyOf } from '../../records/casts/fields'
import { castsOf } from '../../records/casts/findings'
import { Alignment } from '../../review/align'
import { placeRanges } from '../../review/anchor'
import { pairUp } from '../../review/pairing'

const sceneSchema = z.object({ 'dnd/scenes': z.object({ title: z.string() }) })
const namesSchema = z.object({ spell_casts: z.array(z.object({ spell: z.string() }).nullable().catch(null)) })

export async function reportRun(campaign: CampaignFolder, id: string, runId: string): Promise<RunReport> {
  const run = await readRun(campaign, id, runId)
  const { catalog } = await vocabularyOf(campaign)
  const records = new Map(
    run.manifest.lanes.flatMap(({ chunks }) => chunks).map((record) => [record.chunk, record]),
  )
  const starts = Object.values(recordKinds)
    .flatMap((kind) => kind.foundBy(run))
    .map(({ source_refs }) => source_refs[0]?.start_unit_id ?? 0)
    .sort((a, b) => a - b)
  const castsBefore = (line: number): number => bisect(starts.length, (i) => (starts[i] ?? 0) >= line)
  const rejected = new Set(run.rejected.map(({ chunk }) => chunk))
  return {
    manifest: run.manifest,
    warnings: run.warnings,
    chunks: run.chunks.map(({ annotations, ...range }) => ({
      ...range,
      title: sceneSchema.safeParse(annotations).data?.['dnd/scenes'].title ?? null,
      state: rejected.has(range.chunk) ? 'rejected' : stateOf(records.get(range.chunk)),
      casts: castsBefore(range.end_unit_id + 1) - castsBefore(range.start_unit_id),
    })),
    rejections: run.rejected.map(({ candidate, ...rejection }) => {
      const names = (namesSchema.safeParse(candidate).data?.spell_casts ?? []).flatMap(
        (cast) => cast?.spell ?? [],
      )
      return {
        ...rejection,
        unknown_names: [...new Set(names)].filter((name) => name.trim() && !catalog.lookup(name)),
      }
    }),
  }
}

/** A run that tries rejected chunks again has no record of the others. */
function stateOf(record: ChunkRecord | undefined): RunReport['chunks'][number]['state'] {
  return !record || record.reused ? 'reused' : record.attempts > 1 ? 'retried' : 'accepted'
}

export async function compareRuns(
  campaign: CampaignFolder,
  { id, ...runIds }: { id: string; before: string; after: string },
): Promise<RunComparison> {
  const [before, after] = [
    await readRun(campaign, id, runIds.before),
    await readRun(campaign, id, runIds.after),
  ]
  const [session, vocabulary] = [await readSession(campaign, id), await vocabularyOf(campaign)]
  const context = { session, vocabulary, party: vocabulary.partyIn(session) }
  const [was, is] = [await castsInTermsOf(campaign, id, before, after), castsOf(after).map(castClaim)]
  const pairs = pairUp(was, is, spellKeyOf(vocabulary.catalog))
  const kept = new Set(pairs.values())
  const describe = (cast: Claim<CastFields>, run: RunResult): RunComparison['gained'][number] => ({
    spell: vocabulary.catalog.lookup(cast.key) ?? cast.key,
    caster: casterLabel(resolveCaster(cast, context, transcriptOf(session, run.manifest.source.digest))),
    lines: cast.source_refs.map(linesLabel).join(', '),
  })
  return {
    gained: is.filter((cast) => !kept.has(cast)).map((cast) => describe(cast, after)),
    lost: was.filter((cast) => !pairs.has(cast)).map((cast) => describe(cast, before)),
    kept: pairs.size,
    differences: differences(before, after),
  }
}

/** A run's casts, with their lines as the other run's transcript numbers them. */
async function castsInTermsOf(
  campaign: CampaignFolder,
  id: string,
  run: RunResult,
  other: RunResult,
): Promise<Claim<CastFields>[]> {
  const casts = castsOf(run).map(castClaim)
  const [from, to] = [run.manifest.source.digest, other.manifest.source.digest]
  if (from === to) return casts
  const alignment = new Alignment(await readUnits(campaign, id, from), await readUnits(campaign, id, to))
  return casts.map((cast) => ({ ...cast, source_refs: placeRanges(cast.source_refs, alignment) }))
}

function differences(before: RunResult, after: RunResult): RunComparison['differences'] {
  const factsOf = ({ manifest }: RunResult): Map<string, string> =>
    new Map(
      manifestFacts(manifest)
        .filter(({ section }) => section !== 'Timings')
        .map(({ section, what, value }) => [`${section}: ${what.toLowerCase()}`, value]),
    )
  const [was, is] = [factsOf(before), factsOf(after)]
  return [...new Set([...was.keys(), ...is.keys()])]
    .map((what) => ({ what, before: was.get(what) ?? '', after: is.get(what) ?? '' }))
    .filter((row) => row.before !== row.after)
}

import { existsSync, readdirSync } from 'node:fs'
import { mkdir, rename } from 'node:fs/promises'
import { join, relative } from 'node:path'
import { sessionIdSchema } from '../../../shared/campaign'
import { NotariusError } from '../../../shared/errors'
import type { RunResult } from '../../../shared/run'
import type { Source, Unit } from '../../../shared/source'
import { hexOf } from '../../encoding/digest'
import { fileError } from '../../storage/file-errors'
import { parseStored, refuseNewer, versionName } from '../../storage/stored-format'
import { type CampaignFolder, stampOf } from './folder'
import {
  type Decision,
  reviewFormat,
  runFormat,
  type Session,
  sessionFormat,
  transcriptOf,
  unitsFormat,
} from './formats'
import { seriesIn } from './guess-details'

export type Shelf = 'sessions' | 'trash'

export function sessionIds(campaign: CampaignFolder, shelf: Shelf = 'sessions'): string[] {
  const folder = campaign.path(shelf)
  try {
    // A link counts, so that one which leads out of the campaign is reported and not passed over.
    return (existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [])
      .filter((entry) => !entry.isFile() && sessionIdSchema.safeParse(entry.name).success)
      .map(({ name }) => name)
  } catch (error) {
    throw fileError('read', folder, error)
  }
}

export function sessionPath(campaign: CampaignFolder, id: string, ...parts: string[]): string {
  return campaign.path('sessions', id, ...parts)
}

export function readSession(
  campaign: CampaignFolder,
  id: string,
  shelf: Shelf = 'sessions',
): Promise<Session> {
  return campaign.read(campaign.path(shelf, id, 'session.json'), sessionFormat)
}

export function withSessionLock<T>(campaign: CampaignFolder, id: string, work: () => Promise<T>): Promise<T> {
  return campaign.locked(`session-${id}`, work)
}

export function updateSession(
  campaign: CampaignFolder,
  id: string,
  change: (session: Session) => Partial<Session> | Promise<Partial<Session>>,
): Promise<void> {
  return withSessionLock(campaign, id, async () => {
    const session = await readSession(campaign, id)
    await writeSession(campaign, id, { ...session, ...(await change(session)) })
  })
}

/** Call it under the session's lock. */
export function writeSession(campaign: CampaignFolder, id: string, session: Session): Promise<void> {
  return campaign.write(sessionPath(campaign, id, 'session.json'), sessionFormat, session)
}

/** Deleting moves a session to the trash, and undoing that moves it back. */
export function shelveSession(campaign: CampaignFolder, id: string, to: Shelf): Promise<void> {
  return withSessionLock(campaign, id, () => moveSession(campaign, id, to))
}

/** Call it under the session's lock. */
export async function moveSession(campaign: CampaignFolder, id: string, to: Shelf): Promise<void> {
  const target = campaign.confine(campaign.path(to, id))
  try {
    await mkdir(campaign.path(to), { recursive: true })
    await rename(campaign.confine(campaign.path(to === 'trash' ? 'sessions' : 'trash', id)), target)
  } catch (error) {
    throw fileError('written', target, error)
  }
}

export function readRun(campaign: CampaignFolder, id: string, runId: string): Promise<RunResult> {
  return campaign.read(sessionPath(campaign, id, 'runs', `${runId}.json`), runFormat)
}

export function chooseRun(campaign: CampaignFolder, id: string, runId: string): Promise<void> {
  return updateSession(campaign, id, ({ runs, source_digest, unfinished }) => {
    const run = runs.find((entry) => entry.id === runId)
    if (!run) throw new NotariusError('not_found', `This session has no run ${runId}.`)
    // What was begun on one transcript can't be continued on another.
    const stillUnfinished = run.source_digest === source_digest ? unfinished : null
    return { current_run: run.id, source_digest: run.source_digest, unfinished: stillUnfinished }
  })
}

export async function readDecisions(campaign: CampaignFolder, id: string): Promise<Decision[]> {
  const path = sessionPath(campaign, id, 'review.json')
  return stampOf(path) === null ? [] : (await campaign.read(path, reviewFormat)).decisions
}

const decisionLines = new WeakMap<Decision, string>()

/** Call it under the session's lock. */
export async function writeDecisions(
  campaign: CampaignFolder,
  id: string,
  decisions: Decision[],
): Promise<void> {
  const lines = decisions.map((decision) => {
    const line = decisionLines.get(decision) ?? JSON.stringify(decision)
    decisionLines.set(decision, line)
    return line
  })
  const path = sessionPath(campaign, id, 'review.json')
  await campaign.writeRaw(path, listFile(versionName(reviewFormat), 'decisions', lines))
  campaign.remember(path, { decisions })
}

export function unitsFile(digest: string): string {
  return `units/${hexOf(digest)}.json`
}

/** Units follow from the originals, so reading those again may mend a damaged file. A newer one is kept. */
export async function writeUnits(
  campaign: CampaignFolder,
  folder: string,
  digest: string,
  units: readonly Unit[],
): Promise<void> {
  const path = join(folder, unitsFile(digest))
  if (existsSync(path)) await refuseNewer(parseUnits(campaign, path))
  const lines = units.map((unit) => JSON.stringify(unit))
  await campaign.writeRaw(path, listFile(versionName(unitsFormat), 'units', lines))
}

async function parseUnits(campaign: CampaignFolder, path: string): Promise<Unit[]> {
  return parseStored(await campaign.readText(path), relative(campaign.root, path), unitsFormat).units
}

/** One item a line, which keeps a change small in git. */
function listFile(version: string, key: string, lines: string[]): string {
  return `{"schema_version": "${version}", "${key}": [\n${lines.join(',\n')}\n]}\n`
}

// Transcripts are large, so only the last few stay in memory.
const RECENT_TRANSCRIPTS = 6
const recentUnits = new Map<string, Unit[]>()

export async function readUnits(campaign: CampaignFolder, id: string, digest: string): Promise<Unit[]> {
  const path = sessionPath(campaign, id, unitsFile(digest))
  const key = `${path}:${stampOf(path)}`
  const units = recentUnits.get(key) ?? (await parseUnits(campaign, path))
  recentUnits.delete(key)
  recentUnits.set(key, units)
  for (const oldest of [...recentUnits.keys()].slice(0, -RECENT_TRANSCRIPTS)) recentUnits.delete(oldest)
  return units
}

export async function readSessionSource(campaign: CampaignFolder, id: string): Promise<Source> {
  const { digest, format } = transcriptOf(await readSession(campaign, id))
  return { digest, format, units: await readUnits(campaign, id, digest), warnings: [] }
}

/** By number, then date, then when they were added. Titles such as C1E14 and C2E03 put one series before the next. */
export function inOrderOfPlay<T extends { session: Session }>(all: readonly T[]): T[] {
  const last = Number.MAX_SAFE_INTEGER
  const series = new Map(all.map(({ session }) => [session, seriesIn(session.title)]))
  // Within a single series, giving a session a title of its own must not move it.
  const hasSeveral = new Set([...series.values()].filter((number) => number !== null)).size > 1
  return all.toSorted(
    ({ session: a }, { session: b }) =>
      (hasSeveral ? (series.get(a) ?? last) - (series.get(b) ?? last) : 0) ||
      (a.number ?? last) - (b.number ?? last) ||
      (a.date ?? a.added_at).localeCompare(b.date ?? b.added_at) ||
      a.added_at.localeCompare(b.added_at),
  )
}

import { countBy } from 'es-toolkit'
import type { Library, SessionSummary, SessionView } from '../../../shared/contracts/campaign'
import { messageOf } from '../../../shared/contracts/errors'
import { compareText } from '../../../shared/text/names'
import { isNumberedLabel } from '../../../shared/text/speakers'
import { isDecided, isRecorded, sessionLabel } from '../../../shared/wording/cast-words'
import { campaignDetails } from '../../campaign/details'
import type { CampaignFolder } from '../../campaign/folder'
import { type Session, transcriptOf } from '../../campaign/formats'
import { waitingChoices } from '../../campaign/paid-jobs'
import { roleOf, usualRole } from '../../campaign/roles'
import { readSession, sessionIds } from '../../campaign/sessions'
import { staleReasons } from '../../campaign/staleness'
import { campaignTimeline } from '../../campaign/timeline'
import { vocabularyOf } from '../../campaign/vocabulary'
import { ledgerOf } from '../../ledger'
import { isDone, reviewedSession, type ReviewedSession } from '../../ledger/reviewed-session'
import { storedDraft } from '../catalog/overlay-editor'
import { conflictsIn } from './conflicts'
import { lastImport } from './shelving'
import { needsUpgrade } from './upgrade'

/** The run's dialog has said this beforehand in the table's words, and the manifest keeps the engine's. */
const OF_REUSE = ['checkpoint_invalidated', 'answers_kept']

export async function viewLibrary(campaign: CampaignFolder): Promise<Library> {
  const ledger = await ledgerOf(campaign)
  const { sessions, vocabulary, colours } = ledger
  const problems = ledger.holes.map(({ problem }) => problem)
  const deleted = await Promise.all(
    sessionIds(campaign, 'trash').map(async (id) => ({
      id,
      session: await readSession(campaign, id, 'trash').catch(() => null),
    })),
  )
  const { name, rules = null, set_up_at = '' } = await campaignDetails(campaign, problems)
  await storedDraft(campaign).catch((error: unknown) => problems.push(messageOf(error)))
  return {
    name,
    rules: rules?.from ? { ...rules, from: (await campaignTimeline(campaign)).today(rules.from) } : rules,
    conflicts: conflictsIn(campaign, ledger).map(({ merge, ...conflict }) => conflict),
    folder: campaign.root,
    sessions: sessions.map(summaryOf),
    deleted: deletedSessions(deleted),
    last_import: lastImport(
      sessions,
      deleted.flatMap(({ id, session }) => (session ? { id, session } : [])),
    ),
    needs_setup: sessions.some((each) => each.session.added_at > set_up_at && hasUnnamedSpeakers(each)),
    characters: vocabulary.members.characters.map(({ name }) => name),
    colours,
    problems: [...vocabulary.problems, ...problems],
    outside_paths: vocabulary.outsidePaths,
  }
}

/** The newest first. Those that would look alike get their folder's name too. */
function deletedSessions(deleted: { id: string; session: Session | null }[]): Library['deleted'] {
  const all = deleted.map(({ id, session }) => ({
    id,
    title: session ? sessionLabel(session) : id,
    detail: session?.date ?? '',
    added: session?.added_at ?? '',
  }))
  const alike = countBy(all, ({ title, detail }) => `=${title} ${detail}`)
  return all
    .sort((a, b) => compareText(b.added, a.added))
    .map(({ id, title, detail }) => ({
      id,
      title,
      detail: alike[`=${title} ${detail}`] === 1 ? detail : `${detail} ${id}`.trim(),
    }))
}

function hasUnnamedSpeakers({ session, context }: ReviewedSession): boolean {
  const transcript = transcriptOf(session)
  return (
    session.introduced !== undefined ||
    transcript.speakers.some(({ label }) => roleOf(label, transcript, context.party) === null)
  )
}

function summaryOf(reviewed: ReviewedSession): SessionSummary {
  const { id, session, context, run, items, unread, problems } = reviewed
  const rows = items.map(({ row }) => row).filter(isRecorded)
  const { title, date, number, current_run } = session
  const waiting = waitingChoices(session.jobs)
  return {
    id,
    title,
    date,
    number,
    unfinished: waiting.length === 0 && current_run === null ? [{ profile: null }] : waiting,
    problems,
    casts: rows.length,
    reviewed: rows.filter(isDecided).length,
    unread: unread.map(({ start_unit_id, end_unit_id }) => ({ start_unit_id, end_unit_id })),
    stale: staleReasons(session, context.vocabulary),
    has_run: run !== null,
    done: isDone(reviewed),
    doubtful: transcriptOf(session).warnings.some(
      ({ code, message }) => code === 'doubtful_reading' && !session.dismissed_warnings?.includes(message),
    ),
    unassigned: rows.filter(
      ({ caster, speaker }) => caster.kind === 'unknown' && isNumberedLabel(speaker ?? ''),
    ).length,
  }
}

export async function staleSessions(campaign: CampaignFolder): Promise<string[]> {
  return (await ledgerOf(campaign)).sessions
    .filter(
      ({ session, context }) => needsUpgrade(session) || staleReasons(session, context.vocabulary).length > 0,
    )
    .map(({ id }) => id)
}

export async function viewSession(campaign: CampaignFolder, id: string): Promise<SessionView> {
  const reviewed = await reviewedSession(campaign, id, await vocabularyOf(campaign))
  const { source_digest, runs, current_run } = reviewed.session
  const transcript = transcriptOf(reviewed.session)
  return {
    ...summaryOf(reviewed),
    source_digest,
    runs,
    current_run,
    verdict: reviewed.verdict,
    format: transcript.format,
    file_names: transcript.files.map(({ name }) => name),
    joined: transcript.parts.length > 0,
    warnings: [...transcript.warnings, ...(reviewed.run?.warnings ?? [])].filter(
      ({ code, message }) =>
        !OF_REUSE.includes(code) && !reviewed.session.dismissed_warnings?.includes(message),
    ),
    speakers: transcript.speakers.map(({ label }) => ({
      label,
      numbered: isNumberedLabel(label),
      role: roleOf(label, transcript, reviewed.context.party),
      usual_role: usualRole(label, reviewed.context.party),
    })),
  }
}

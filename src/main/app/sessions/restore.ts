import type { Decision } from '../../../shared/contracts/decision'
import type { CampaignFolder } from '../../campaign/folder'
import {
  linesBefore,
  partsOf,
  type Session,
  type StoredTranscript,
  transcriptOf,
} from '../../campaign/formats'
import { readDecisions, writeDecisions } from '../../campaign/reviews'
import {
  readSession,
  readUnits,
  sessionIds,
  shelveSession,
  withSessionLocks,
  writeSession,
} from '../../campaign/sessions'
import { copyTranscripts, switchedTo } from '../../campaign/transcripts'

interface Join {
  whole: StoredTranscript
  head: StoredTranscript
}

/** Bringing back the last part of a joined session undoes that join. It gives the session's id. */
export async function restoreSession(campaign: CampaignFolder, id: string): Promise<string> {
  const others = sessionIds(campaign)
  const restored = await readSession(campaign, id, 'trash').catch(() => null)
  // From here until a join is undone, the part is a copy, which counts for nothing.
  const shelved = await shelveSession(campaign, id, 'sessions')
  if (!restored || shelved !== id) return shelved
  for (const other of others) {
    const session = await readSession(campaign, other).catch(() => null)
    if (session && joinEndingIn(session, transcriptOf(restored)))
      return withSessionLocks(campaign, other, id, () => undoJoin(campaign, other, id)).then(() => id)
  }
  return id
}

function joinEndingIn({ transcripts, source_digest }: Session, tail: StoredTranscript): Join | null {
  for (const whole of transcripts) {
    const headParts = whole.parts.length - partsOf(tail).length
    if (linesBefore(tail, whole) !== (whole.parts[headParts]?.first_unit_id ?? 0) - 1) continue
    const head = transcripts.find(
      (each) => partsOf(each).length === headParts && linesBefore(each, whole) === 0,
    )
    // Choosing a run from before the join makes the head current again.
    if (head && [whole.digest, head.digest].includes(source_digest)) return { whole, head }
  }
  return null
}

/** What was decided on the tail's lines goes with it, also if that was after the join. */
async function undoJoin(campaign: CampaignFolder, id: string, tailId: string): Promise<void> {
  const [first, second] = [await readSession(campaign, id), await readSession(campaign, tailId)]
  const tail = transcriptOf(second)
  const join = joinEndingIn(first, tail)
  if (!join) return
  const tails = new Set(second.transcripts.map(({ digest }) => digest))
  const isOfTail = ({ source_digest, claim }: Decision): boolean => {
    const line = claim.source_refs[0]?.start_unit_id ?? 1
    const part = partsOf(transcriptOf(first, source_digest)).findLast(
      ({ first_unit_id }) => first_unit_id <= line,
    )
    return tails.has(part?.digest ?? '')
  }
  const decisions = await readDecisions(campaign, id)
  const leaving = decisions.filter(isOfTail)

  const cited = first.transcripts.filter(({ digest }) =>
    leaving.some((each) => each.source_digest === digest),
  )
  const from = { id, session: { ...first, transcripts: cited } }
  const borrowed = await copyTranscripts(campaign, from, { id: tailId, session: second })
  const named = (part: StoredTranscript): Promise<StoredTranscript> =>
    withLaterRoles(campaign, id, join.whole, part)
  const [namedHead, namedTail] = [await named(join.head), await named(tail)]
  await writeSession(
    campaign,
    tailId,
    switchedTo({ ...second, transcripts: [...second.transcripts, ...borrowed] }, namedTail),
  )
  await writeDecisions(campaign, tailId, leaving)
  await writeDecisions(
    campaign,
    id,
    decisions.filter((decision) => !isOfTail(decision)),
  )
  const staying = first.transcripts.filter(({ digest }) => digest === join.whole.digest || !tails.has(digest))
  const runs = first.runs.filter((run) => !second.runs.some((own) => own.id === run.id))
  await writeSession(campaign, id, switchedTo({ ...first, runs, transcripts: staying }, namedHead))
}

/** A part with the roles that its speakers were given while it was joined. */
async function withLaterRoles(
  campaign: CampaignFolder,
  id: string,
  whole: StoredTranscript,
  part: StoredTranscript,
): Promise<StoredTranscript> {
  const shift = linesBefore(part, whole) ?? 0
  const [own, joined] = [
    await readUnits(campaign, id, part.digest),
    await readUnits(campaign, id, whole.digest),
  ]
  const labelWhenJoined = new Map(own.map(({ speaker }, i) => [speaker, joined[i + shift]?.speaker]))
  const speakers = part.speakers.map(({ label, role }) => ({
    label,
    role: whole.speakers.find((later) => later.label === labelWhenJoined.get(label))?.role ?? role,
  }))
  return { ...part, speakers }
}

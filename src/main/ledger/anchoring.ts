import type { Decision } from '../../shared/contracts/decision'
import type { CampaignFolder } from '../campaign/folder'
import { linesBefore, type Session, transcriptOf } from '../campaign/formats'
import { readUnits } from '../campaign/sessions'
import { type Anchored, anchorInPlace, linesQuotedFrom, anchorAcross } from '../review/anchor'
import { bridgeByShift, bridgeByWords } from '../review/bridge'

/** Each decision in terms of the session's current transcript. */
export async function anchorDecisions<Fields>(
  campaign: CampaignFolder,
  id: string,
  session: Session,
  decisions: readonly Decision<Fields>[],
  spokenName?: (key: string) => string,
): Promise<Anchored<Fields>[]> {
  const digest = session.source_digest
  const all: Anchored<Fields>[] = []
  for (const decision of decisions) {
    const from = decision.source_digest
    if (from === digest) {
      all.push(anchorInPlace(decision))
      continue
    }
    const units = await readUnits(campaign, id, digest)
    const bridge = await campaign.recent.get(
      `bridge:${id}:${from}`,
      [digest, shiftByJoin(session, from)],
      async () => {
        const oldUnits = await readUnits(campaign, id, from).catch(() => linesQuotedFrom(decisions, from))
        const shift = shiftByJoin(session, from)
        return shift === null ? bridgeByWords(oldUnits, units) : bridgeByShift(oldUnits, units, shift)
      },
    )
    all.push(anchorAcross(decision, bridge, units, spokenName))
  }
  return all
}

/** How far an earlier transcript's lines have moved, where a join or the undoing of one is all that happened. */
function shiftByJoin(session: Session, oldDigest: string): number | null {
  const [current, old] = [transcriptOf(session), transcriptOf(session, oldDigest)]
  const takenOut = linesBefore(current, old)
  return takenOut === null ? linesBefore(old, current) : -takenOut
}

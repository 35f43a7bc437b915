import type { Decision } from '../../shared/contracts/decision'
import type { Unit } from '../../shared/contracts/source'
import type { CampaignFolder } from '../campaign/folder'
import { linesBefore, type Session, transcriptOf } from '../campaign/formats'
import { readUnits } from '../campaign/sessions'
import { anchorAcross, type Anchored, anchorInPlace, linesQuotedFrom } from '../review/anchor'
import { bridgeByShift, bridgeByWords, type TranscriptBridge } from '../review/bridge'
import { type Carrier, carrierAcross } from '../review/carry'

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
        return bridgeFrom(session, from, oldUnits, units)
      },
    )
    all.push(anchorAcross(decision, bridge, units, spokenName))
  }
  return all
}

/** A carrier for each of these transcripts that isn't the current one. One that can't be read carries nothing. */
export async function carriersFrom(
  campaign: CampaignFolder,
  id: string,
  session: Session,
  digests: readonly string[],
  spokenName?: (key: string) => string,
): Promise<Map<string, Carrier>> {
  const carriers = new Map<string, Carrier>()
  const unitsOf = (digest: string): Promise<Unit[]> => readUnits(campaign, id, digest).catch(() => [])
  for (const from of new Set(digests)) {
    if (from === session.source_digest) continue
    const [oldUnits, units] = [await unitsOf(from), await unitsOf(session.source_digest)]
    const bridge = await campaign.recent.get(`carrying:${id}:${from}`, [oldUnits, units], () =>
      bridgeFrom(session, from, oldUnits, units),
    )
    carriers.set(from, carrierAcross(bridge, oldUnits, units, spokenName))
  }
  return carriers
}

function bridgeFrom(session: Session, from: string, oldUnits: Unit[], units: Unit[]): TranscriptBridge {
  const shift = shiftByJoin(session, from)
  return shift === null ? bridgeByWords(oldUnits, units) : bridgeByShift(oldUnits, units, shift)
}

/** How far an earlier transcript's lines have moved, where a join or the undoing of one is all that happened. */
function shiftByJoin(session: Session, oldDigest: string): number | null {
  const [current, old] = [transcriptOf(session), transcriptOf(session, oldDigest)]
  const takenOut = linesBefore(current, old)
  return takenOut === null ? linesBefore(old, current) : -takenOut
}

import { isDeepStrictEqual } from 'node:util'
import type { ReadingChoice } from '../../../shared/contracts/campaign'
import { NotariusError } from '../../../shared/contracts/errors'
import type { Source } from '../../../shared/contracts/source'
import { isNumberedLabel } from '../../../shared/text/speakers'
import { sessionLabel } from '../../../shared/wording/cast-words'
import { CampaignFolder } from '../../campaign/folder'
import { type StoredTranscript, transcriptOf } from '../../campaign/formats'
import { roleOf, usualRole } from '../../campaign/roles'
import { readSession, readUnits, sessionPath, updateSession } from '../../campaign/sessions'
import { rememberLayouts, withTaughtLayouts } from '../../campaign/taught-layouts'
import { readOriginals, storeTranscript, switchedTo } from '../../campaign/transcripts'
import { vocabularyOf } from '../../campaign/vocabulary'
import type { InputFile } from '../../engine/contracts/modules'
import { sessionOfEvening, sketchIn } from '../../ledger/evenings'
import { Alignment } from '../../review/align'
import { matchLabels } from '../../review/labels'
import { isSameRecording, sketchOf } from '../../review/same-evening'
import { readSource } from '../pipeline/transcript'
import { withRecordingKept } from '../recordings/recordings'

/** With no files, it reads the session's own originals again, as `reading` says. */
export async function replaceTranscript(
  campaign: CampaignFolder,
  id: string,
  given: InputFile[] | null,
  reading: ReadingChoice,
): Promise<void> {
  const old = transcriptOf(await readSession(campaign, id))
  if (given === null && old.parts.length > 0) {
    throw new NotariusError(
      'joined',
      "This session was joined from several recordings, so it can't be read again as one. Replace its transcript instead.",
    )
  }
  const files = given ?? (await readOriginals(campaign, id, old))
  const source = await readSource(files, await withTaughtLayouts(campaign, reading))
  await refuseAnotherEvening(campaign, id, old, source)
  if (reading.layouts) await rememberLayouts(campaign, reading.layouts)
  const oldUnits = await readUnits(campaign, id, old.digest).catch(() => [])
  const formerLabels = matchLabels([...new Alignment(oldUnits, source.units).pairs()]).formerOf
  const vocabulary = await vocabularyOf(campaign)

  await updateSession(campaign, id, async (session) => {
    const stored = await storeTranscript(campaign, sessionPath(campaign, id), files, source)
    const party = vocabulary.partyIn(session)
    // Read again, since a speaker may have been named in the meantime.
    const before = transcriptOf(session, old.digest)
    const speakers = stored.speakers.map(({ label }) => {
      const sameHandle = !isNumberedLabel(label) && before.speakers.find((known) => known.label === label)
      if (sameHandle) return sameHandle
      const former = formerLabels.get(label)
      const role = former === undefined ? null : roleOf(former, before, party)
      return { label, role: isDeepStrictEqual(role, usualRole(label, party)) ? null : role }
    })
    return switchedTo(session, withRecordingKept(session, { ...stored, speakers }))
  })
}

/** With another session's file, that evening would be here twice, and this one not at all. */
async function refuseAnotherEvening(
  campaign: CampaignFolder,
  id: string,
  old: StoredTranscript,
  { digest, units }: Source,
): Promise<void> {
  const sketch = sketchOf(units)
  const other = await sessionOfEvening(campaign, { digest, sketch, number: null }, id)
  if (
    !other ||
    digest === old.digest ||
    isSameRecording(await sketchIn(campaign, id, old), sketch, { isExpected: !other.isExact })
  )
    return
  throw new NotariusError(
    'other_session',
    `That is the recording of “${sessionLabel(other.session)}”, so nothing was changed. If it belongs here, delete that session first.`,
  )
}

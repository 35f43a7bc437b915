import { isDeepStrictEqual } from 'node:util'
import { NotariusError } from '../../../shared/contracts/errors'
import type { InputOf } from '../../../shared/ipc'
import type { CampaignFolder } from '../../campaign/folder'
import { type Session, type StoredTranscript, transcriptOf } from '../../campaign/formats'
import { updateSession } from '../../campaign/sessions'
import { recordedParts } from '../../ledger/recorded-parts'

export function setRecordings(
  campaign: CampaignFolder,
  { id, parts }: InputOf<'recordings.set'>,
): Promise<void> {
  return updateSession(campaign, id, ({ transcripts }) => {
    const chosen = new Map(parts.map(({ digest, recording }) => [digest, { recording }]))
    if (parts.some((part) => !transcripts.some(({ digest }) => digest === part.digest)))
      throw new NotariusError('stale', 'This session no longer has that transcript.')
    return { transcripts: transcripts.map((own) => ({ ...own, ...chosen.get(own.digest) })) }
  })
}

/**
 * A better transcript is of the same evening, so it keeps the recording, unless its header has a link that is
 * new. Where the parts of a joined session had different ones, nothing says which line is in which.
 */
export function withRecordingKept(session: Session, replacement: StoredTranscript): StoredTranscript {
  const own = transcriptOf(session, replacement.digest).recording
  if (own !== undefined) return { ...replacement, recording: own }
  const [recording, ...others] = recordedParts(session).map((part) => part.recording)
  if (!recording || others.some((other) => !isDeepStrictEqual(other, recording))) return replacement
  const { header_link } = replacement
  const isNewLink =
    header_link &&
    recording.kind === 'link' &&
    header_link !== recording.url &&
    header_link !== transcriptOf(session).header_link
  return isNewLink ? replacement : { ...replacement, recording }
}

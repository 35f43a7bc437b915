import { isDeepStrictEqual } from 'node:util'
import { NotariusError } from '../../../shared/contracts/errors'
import type { InputOf } from '../../../shared/ipc'
import {
  type RecordedPart,
  recordingLinkSchema,
  type SessionRecording,
} from '../../../shared/contracts/recording'
import type { CampaignFolder } from '../../campaign/folder'
import { type Session, type StoredTranscript, transcriptOf } from '../../campaign/formats'
import { updateSession } from '../../campaign/sessions'
import { readOriginals } from '../../campaign/transcripts'
import { readSource } from '../pipeline/transcript'

/** Each part of the session with its recording: the one that the user chose, or else its header's link. */
export function recordedParts(
  campaign: CampaignFolder,
  id: string,
  session: Session,
): Promise<RecordedPart[]> {
  const { digest, parts } = transcriptOf(session)
  return Promise.all(
    (parts.length > 0 ? parts : [{ digest, first_unit_id: 1 }]).map(async (part) => {
      const transcript = transcriptOf(session, part.digest)
      const { recording = await linkedInHeader(campaign, id, transcript), files } = transcript
      return { ...part, name: files[0]?.name ?? '', recording }
    }),
  )
}

async function linkedInHeader(
  campaign: CampaignFolder,
  id: string,
  transcript: StoredTranscript,
): Promise<SessionRecording | null> {
  const { header_link = await linkInOriginals(campaign, id, transcript) } = transcript
  const url = recordingLinkSchema.safeParse(header_link).data
  return url === undefined ? null : { kind: 'link', url, offset: 0 }
}

/** The first release didn't look for a link. A session whose originals can't be read just has none. */
function linkInOriginals(
  campaign: CampaignFolder,
  id: string,
  transcript: StoredTranscript,
): Promise<string | null> {
  return campaign.cache
    .get(`header-link:${id}:${transcript.digest}`, [], async () => {
      const { link }: { digest: string; link?: string } = await readSource(
        await readOriginals(campaign, id, transcript),
      )
      return link ?? null
    })
    .catch(() => null)
}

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
export async function withRecordingKept(
  campaign: CampaignFolder,
  id: string,
  session: Session,
  replacement: StoredTranscript,
): Promise<StoredTranscript> {
  const own = transcriptOf(session, replacement.digest).recording
  if (own !== undefined) return { ...replacement, recording: own }
  const [recording, ...others] = (await recordedParts(campaign, id, session)).map((part) => part.recording)
  if (!recording || others.some((other) => !isDeepStrictEqual(other, recording))) return replacement
  const { header_link } = replacement
  const isNewLink =
    header_link &&
    recording.kind === 'link' &&
    header_link !== recording.url &&
    header_link !== transcriptOf(session).header_link
  return isNewLink ? replacement : { ...replacement, recording }
}

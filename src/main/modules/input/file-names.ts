const MEDIA = 'flac|ogg|oga|opus|wav|mp3|m4a|aac|wma|aiff?|mp4|m4v|mkv|mov|avi|webm'
const MEDIA_FILE = new RegExp(String.raw`\.(?:${MEDIA})$`, 'i')
const ENDINGS = new RegExp(String.raw`(\.(?:${MEDIA}))?(?:\.words)?\.[a-z0-9]{1,5}$`, 'i')
const NO_TRANSCRIPT =
  /^(?:\.|~\$)|^(?:info\.txt|raw\.dat|thumbs\.db|desktop\.ini|corrections\.json|names\.json|readme(?:\.\w+)?)$|\.(?:labels\.json|ya?ml|png|jpe?g|gif|webp|pdf|zip|aup3?|sesx|bat|sh|py|exe|bak|tmp)$/i
const PART_OF_CAMPAIGN = /(?:^|[^a-z])(?:session|episode|chapter|part|recording|transcript|ep)(?:$|[^a-z])/i

export function isMediaFile(name: string): boolean {
  return MEDIA_FILE.test(name)
}

/** What a folder of transcripts or tracks also holds. */
export function isIgnoredFile(name: string): boolean {
  return isMediaFile(name) || NO_TRANSCRIPT.test(name)
}

interface TrackName {
  /** The same for each format in which one track was saved. */
  stem: string
  speaker: string
  /** As Craig names them: a number, a dash and an account. */
  isNumbered: boolean
  /** It still has the name of its audio, as in `1-zoe.flac.txt`, or Discord's `_0` after the account. */
  isCertain: boolean
}

export function trackName(name: string): TrackName {
  const ending = ENDINGS.exec(name)
  const stem = name.slice(0, ending?.index).normalize('NFC') || name
  const [, account, discriminator] = /^\d{1,2}-(?!\d{1,2}-\d)(.+?)(_0|[_#]\d{4})?$/.exec(stem) ?? []
  const isNumbered = account !== undefined && !PART_OF_CAMPAIGN.test(account)
  return {
    stem,
    speaker: account ?? stem,
    isNumbered,
    isCertain: isNumbered && (ending?.[1] !== undefined || discriminator === '_0'),
  }
}

/** Whether these are per-speaker tracks of one session, rather than several sessions. */
export function isTrackSet(fileNames: string[]): boolean {
  const names = fileNames.filter((name) => !isIgnoredFile(name)).map(trackName)
  const tracks = names.filter(({ isNumbered }) => isNumbered)
  if (new Set(tracks.map(({ speaker }) => speaker)).size < 2) return false
  // TASMAS writes its merged transcript beside the tracks.
  if (names.some(({ isNumbered, stem }) => !isNumbered && !/^(?:transcript|summary|merged)/i.test(stem))) {
    return false
  }
  // Without more to go on, `1-intro.txt` is a session and `1-marta_dm.txt` is an account.
  return (
    tracks.every(({ isCertain }) => isCertain) ||
    (tracks.every(({ speaker }) => /^[a-z\d_.]+$/.test(speaker)) &&
      tracks.some(({ speaker }) => /[\d.]|(?:^|_)[dg]m(?:_|$)/.test(speaker)))
  )
}

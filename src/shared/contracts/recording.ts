import * as z from 'zod'

export const recordingLinkSchema = z.url({ protocol: /^https?$/ }).max(2000)

/**
 * A file is known by its content and not by its path, which differs on each machine that shares the campaign.
 * `sample` is the digest of a stretch from its middle.
 */
export const recordingFileSchema = z.object({ name: z.string(), bytes: z.int(), sample: z.string() })
export type RecordingFile = z.infer<typeof recordingFileSchema>

/** Seconds to add to a time in the transcript, to get the time in the recording. */
const offset = z.number()

export const recordingSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('link'), url: recordingLinkSchema, offset }),
  recordingFileSchema.extend({ kind: z.literal('file'), offset }),
])
export type SessionRecording = z.infer<typeof recordingSchema>

/** A session has one, or one for each transcript that it was joined from. */
export const recordedPartSchema = z.object({
  digest: z.string(),
  first_unit_id: z.int(),
  /** The transcript's file, by which the user tells the parts apart. */
  name: z.string(),
  recording: recordingSchema.nullable(),
})
export type RecordedPart = z.infer<typeof recordedPartSchema>

export function partAt(parts: readonly RecordedPart[], line: number): RecordedPart | undefined {
  return parts.findLast(({ first_unit_id }) => first_unit_id <= line)
}

/** The address that plays a line from its time. Null where its part has no link, or it has no time. */
export function linkToLine(
  parts: readonly RecordedPart[],
  line: number | undefined,
  seconds: number | null,
): string | null {
  const recording = line === undefined ? null : partAt(parts, line)?.recording
  if (recording?.kind !== 'link' || seconds === null) return null
  return linkAtTime(recording.url, seconds + recording.offset)
}

/** Each site has its own way to name a time. Any other gets a media fragment, which browsers follow. */
export function linkAtTime(link: string, seconds: number): string {
  const url = new URL(link)
  const whole = Math.max(0, Math.floor(seconds))
  const [h, m, s] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60]
  const isAt = (...sites: string[]): boolean => sites.some((site) => `.${url.hostname}`.endsWith(`.${site}`))

  if (isAt('youtube.com', 'youtube-nocookie.com', 'youtu.be')) {
    for (const name of ['t', 'start']) url.searchParams.delete(name)
    url.hash = ''
    url.searchParams.set(url.pathname.startsWith('/embed/') ? 'start' : 't', String(whole))
  } else if (isAt('twitch.tv')) url.searchParams.set('t', `${h}h${m}m${s}s`)
  else if (isAt('drive.google.com', 'spotify.com', 'loom.com')) url.searchParams.set('t', String(whole))
  else if (isAt('vimeo.com')) url.hash = `t=${whole}s`
  else if (isAt('soundcloud.com')) url.hash = `t=${h}h${m}m${s}s`
  else url.hash = `t=${whole}`
  return url.href
}

/** What tools and people call a transcript's fields, as `headerKey` spells them. The likeliest come first. */
const FIELD_NAMES = {
  text: 'text transcript transcription content utterance dialogue dialog speech message sentence caption subtitle said says spoken spokentext transcripttext messagetext messagecontent body msg quote line words texte texto',
  speaker:
    'speakername speaker speakerlabel speakerraw who name author player character nickname username user person participant sender from speakerid speakertag spk displayname actor voice talker sprecher locuteur hablante',
  start:
    'start starttime starttimestamp starttimecode begin begintime startoffset timestamp timecode time offset in timein from startsat startat ts tstart starttimeoffset datetime zeit',
  end: 'end endtime endtimestamp endtimecode stop stoptime endoffset finish out timeout to endsat endat tend endts',
  duration: 'duration dur dduration',
}

export type Field = keyof typeof FIELD_NAMES

const namesOf = Object.fromEntries(
  Object.entries(FIELD_NAMES).map(([field, names]) => [field, names.split(' ')]),
) as Record<Field, string[]>

const UNIT = /(?:in)?(?:(ms|millis|milliseconds)|(s|secs?|seconds)|(ticks)|h{0,2}mmss)$/

/** Where each field may be among `keys`, the likeliest place first. */
export function placesOf(field: Field, keys: readonly string[]): number[] {
  const isTime = field !== 'text' && field !== 'speaker'
  const bare = isTime ? keys.map((key) => (namesOf[field].includes(key) ? key : key.replace(UNIT, ''))) : keys
  return namesOf[field].map((name) => bare.indexOf(name)).filter((place) => place >= 0)
}

/** The unit that a time's name gives, as `start_ms` does. */
export function unitOf(key: string): 'milliseconds' | 'seconds' | 'ticks' | null {
  const [, milliseconds, seconds, ticks] =
    (key.length > 1 && !namesOf.start.includes(key) && UNIT.exec(key)) || []
  return milliseconds ? 'milliseconds' : seconds ? 'seconds' : ticks ? 'ticks' : null
}

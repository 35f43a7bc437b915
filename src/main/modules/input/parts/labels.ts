import type { Turn } from '../format'

/**
 * How much a label looks like a speaker: `marked` by a tool or by brackets, a capitalised `name`,
 * a `handle` such as zoe.l, a `tag` in brackets with no colon, or a `phrase`, which is most likely speech.
 */
type Shape = 'marked' | 'name' | 'handle' | 'tag' | 'phrase'

interface LabelCandidate {
  name: string
  shape: Shape
  count: number
  /** As WhisperX and whisper.cpp write it. */
  byRecogniser?: boolean
}

interface SpeakerLabel {
  candidate: LabelCandidate
  length: number
}

const BEFORE_COLON = /^([^:：\n]{1,100})[:：](?!\/\/)(?!(?<=\d:)\d)/
const ENCLOSED =
  /^(?:\[([^[\]\n]{1,60})\]|<([^<>\n]{1,60})>|\((speaker [\w?]{1,3})\))(?: [-–—|>](?= )|(?=\s|(?<=\))|$))/i
const BEFORE_DASH = /^([^:\n]{1,40}?) [-–—] /
const BEFORE_NAME = /^(?:>+|[-–•*]|\d{1,6}[.)])\s+/
const WIKI_LINK = /^\[\[(?:[^[\]|]{1,100}\|)?([^[\]]{1,100})\]\]/
const ZOOM_CHAT = /^From\s+(.+?)\s+[Tt]o\s+\S.*$/

const wordSet = (words: string): Set<string> => new Set(words.split(' '))
const JOINERS = wordSet('and the of de da di del der den van von la le du bin al y as aka und')
const SPEECH_WORDS = wordSet(
  "i i'm i'll i've you you're we we're he she it it's they is are was were be that that's this here here's there there's what what's so but if to for with my your cast casts rolls uses says said say reads like have has do not just",
)
const NEVER_NAMES = wordSet(
  'note notes okay ok so well yes no yeah now first second third next then also and but look listen remember wait question answer plan step edit update warning ps p.s. example title date time duration length recording attendees players participants location subject source language summary recap http https damage range level target components result total effect',
)
const OPENERS = wordSet(
  "a an the oh um uh hmm mm ah hey hi hello yep yup nope all alright right sure cool good great nice sorry thanks thank who where when why how which can could would will should did does don't let's let go get got she's he's they're we'll we've i'd you'll in on at as or one two because maybe actually really roll make give come",
)
const SOUNDS =
  /^(?:blank_audio|music|laugh|applause|silence|inaudible|crosstalk|noise|sound|pause|cough|sigh|break)/i

/** Whether sentences often start with this word, so that its capital says nothing. */
export function mayOpenSpeech(word: string): boolean {
  const key = word.toLowerCase().replace('’', "'").replace(/,$/, '')
  return SPEECH_WORDS.has(key) || NEVER_NAMES.has(key) || OPENERS.has(key)
}

export function looksLikeName(text: string): boolean {
  return text.length <= 80 && !['phrase', undefined].includes(shapeOf(text))
}

/** The name in what may be a head, without its bullet or brackets. Null if it doesn't look like one. */
export function nameIn(written: string): string | null {
  const bare = written.trim().replace(BEFORE_NAME, '').replace(ZOOM_CHAT, '$1').replace(WIKI_LINK, '$1')
  const isEnclosed = /^[[(<{]/.test(bare)
  const name = isEnclosed
    ? bare
        .slice(1)
        .replace(/^([^(]*)\)$|[\]>}]$/, '$1')
        .trim()
    : bare
  return looksLikeName(name) && /[\p{L}\p{So}]/u.test(name) && !(isEnclosed && SOUNDS.test(name))
    ? name
    : null
}

function shapeOf(name: string): Shape | undefined {
  if (!/[\p{L}\p{N}\p{So}]/u.test(name) || NEVER_NAMES.has(name.toLowerCase())) return undefined
  if (/^(?:speaker|spk)[ _-]?(?:\d{1,3}|[a-z?])$/i.test(name)) return 'marked'
  const bare = name.replace(/(?<=\S) ?[([][^()[\]]*[)\]]/g, '')
  if (/[!?;] |[!?,]$|\p{Ll}{4}\. |^["“([]/u.test(bare)) return 'phrase'
  const words = bare.split(/\s+/)
  const isLower = (word: string): boolean => /^\p{Ll}(?!\p{Lu})/u.test(word)
  const isSpeech = (word: string): boolean => SPEECH_WORDS.has(word.toLowerCase().replace('’', "'"))
  const isList = /[&,/]| and /i.test(bare)
  if (words.length > 2 && words.filter(isSpeech).length > 1) return 'phrase'
  if (words.every((word, i) => !isLower(word) || (i > 0 && i < words.length - 1 && JOINERS.has(word)))) {
    return words.length <= 6 || isList ? 'name' : 'phrase'
  }
  const isHandle = words.length <= 3 && !words.some((word) => isSpeech(word) || /^the$|,$/i.test(word))
  return isHandle ? 'handle' : 'phrase'
}

/** Finds what may be a label at the start of each text, and counts how often each recurs. */
class Candidates {
  private readonly byText = new Map<string, LabelCandidate | null>()
  private readonly byName = new Map<string, LabelCandidate>()

  all(): LabelCandidate[] {
    return [...this.byName.values()]
  }

  find(text: string): SpeakerLabel | null {
    const plain = BEFORE_COLON.exec(text)
    const enclosed = '[<('.includes(text[0] ?? ' ') ? ENCLOSED.exec(text) : null
    if (enclosed && !/^\s?(?:[:(])/.test(text.slice(enclosed[0].length, enclosed[0].length + 2))) {
      const [, tag, nick, numbered] = enclosed
      return this.label(numbered ?? `<${tag ?? nick}>`, enclosed[0].length)
    }
    return plain && this.label(plain[1] ?? '', plain[0].length)
  }

  findBeforeDash(text: string): SpeakerLabel | null {
    const dashed = BEFORE_DASH.exec(text)
    return dashed && this.label(dashed[1] ?? '', dashed[0].length)
  }

  private label(written: string, length: number): SpeakerLabel | null {
    let candidate = this.byText.get(written)
    if (candidate === undefined) {
      candidate = describe(written.trim().replace(BEFORE_NAME, '').replace(ZOOM_CHAT, '$1'))
      if (candidate)
        this.byName.set(candidate.name, (candidate = this.byName.get(candidate.name) ?? candidate))
      this.byText.set(written, candidate)
    }
    if (!candidate) return null
    candidate.count++
    return { candidate, length }
  }
}

function describe(written: string): LabelCandidate | null {
  const bracketed = /^\[([^[\]]+)\]$/.exec(written)?.[1]
  const tag = /^<(.+)>$/.exec(written)?.[1]
  const name = (bracketed ?? tag ?? written).trim()
  const shape = shapeOf(name)
  if (!shape) return null
  if (/^(?:SPEAKER_\d+|speaker [\d?])$/.test(name))
    return { name, shape: 'marked', count: 0, byRecogniser: true }
  if (shape === 'phrase') return tag ? null : { name, shape, count: 0 }
  if (bracketed) return { name, shape: 'marked', count: 0, byRecogniser: true }
  if (tag) return SOUNDS.test(name) ? null : { name, shape: shape === 'marked' ? shape : 'tag', count: 0 }
  return { name, shape, count: 0 }
}

/** One line can't tell `Marta: hello` from `The plan: run`. The whole file can. */
function chooseSpeakers(
  candidates: LabelCandidate[],
  total: number,
  firstLabelled: number,
): Set<LabelCandidate> {
  const lines = (some: LabelCandidate[]): number => some.reduce((sum, { count }) => sum + count, 0)
  const likely = candidates.filter(({ shape }) => shape !== 'phrase' && shape !== 'tag')
  const recurring = likely.filter(({ count }) => count > 1)
  const share = lines(likely) / total
  const isLabelled =
    share > 0.5 ||
    (firstLabelled === 0 && share >= 0.1 && (lines(likely) > 1 || total === 2 || likely.every(isCapitals))) ||
    (recurring.length > 0 && share >= 0.25) ||
    (recurring.length > 1 && lines(recurring) >= total * 0.02)
  const labelsAll = lines(candidates) >= total * 0.85
  const usesCapitals = recurring.length > 0 && recurring.every(isCapitals)
  const usesHandles = recurring.some(({ shape }) => shape === 'handle')
  const usesTags = lines(candidates.filter(({ shape }) => shape === 'tag')) > total * 0.5

  const isSpeaker = (candidate: LabelCandidate): boolean => {
    const recurs = candidate.count > 1
    switch (candidate.shape) {
      case 'marked':
        return true
      case 'tag':
        return usesTags
      case 'name':
        return isLabelled
          ? recurs || labelsAll || !usesCapitals || isCapitals(candidate)
          : recurs && /^\p{Lu}{2}\P{Ll}*$/u.test(candidate.name)
      case 'handle':
        return isLabelled && (recurs || labelsAll || usesHandles)
      case 'phrase':
        return isLabelled && labelsAll && recurs
    }
  }
  return new Set(candidates.filter(isSpeaker))
}

function isCapitals({ name }: LabelCandidate): boolean {
  return name === name.toUpperCase()
}

/**
 * Moves each speaker's label out of its turn's text.
 * Returns whether the labels are a recogniser's, which labels every segment that it can.
 */
export function takeLabels(turns: Turn[]): boolean {
  let candidates = new Candidates()
  let labels = turns.map((turn) => (turn.speaker === null ? candidates.find(turn.text) : null))
  if (labels.filter(Boolean).length < turns.length / 2) {
    const dashed = new Candidates()
    const beforeDash = turns.map((turn) => (turn.speaker === null ? dashed.findBeforeDash(turn.text) : null))
    const recurring = beforeDash.filter((label) => label && label.candidate.count > 1).length
    if (recurring > turns.length * 0.6) [candidates, labels] = [dashed, beforeDash]
  }
  const first = labels.findIndex((label) => label && label.candidate.shape !== 'phrase')
  const speakers = chooseSpeakers(candidates.all(), turns.length, first)
  turns.forEach((turn, i) => {
    const label = labels[i]
    if (!label || !speakers.has(label.candidate)) return
    turn.speaker = label.candidate.name === 'speaker ?' ? null : label.candidate.name
    turn.text = turn.text.slice(label.length).trimStart()
    turn.hadLabel = true
  })
  return speakers.size > 0 && [...speakers].every(({ byRecogniser }) => byRecogniser)
}

/** A file that repeats a label on the same speaker's next turn labels all that it can, not only changes. */
export function labelsOnlyChanges(turns: readonly Turn[]): boolean {
  let repeats = 0
  let unlabelled = 0
  turns.forEach(({ speaker }, i) => {
    if (speaker === null) unlabelled++
    else if (speaker === turns[i - 1]?.speaker) repeats++
  })
  return repeats * 4 < unlabelled
}

/** Gives each unlabelled turn to whoever spoke last, up to a change of speaker that names nobody. */
export function carryLabels(turns: Turn[], changes?: ReadonlySet<Turn>): void {
  let speaker: string | null = null
  for (const turn of turns) {
    if (turn.speaker !== null || changes?.has(turn)) speaker = turn.speaker
    else if (!isSoundNote(turn.text)) turn.speaker = speaker
  }
}

/** A line such as `[laughter]`, which nobody says. */
export function isSoundNote(text: string): boolean {
  return /^(?:\[[^[\]]{1,200}\]|\([^()]{1,200}\))$/.test(text)
}

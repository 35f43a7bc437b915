import type { Unit } from '../../../shared/contracts/source'
import type { English } from '../../../shared/text/english'
import {
  hasCapital,
  isCapitalised,
  phraseKey,
  locateWords,
  opensSentence,
  withoutPossessive,
  type Word,
} from '../../../shared/text/words'
import { soundOf } from '../../../shared/text/sounds'
import type { GlossaryLookup } from '../lookup'

export type SpokenLine = Pick<Unit, 'id' | 'speaker' | 'text'>

/** A word, or two or three in a row, that may be a name. */
export interface Phrase {
  words: string[]
  /** How the transcripts write it: as a name if they ever do. */
  written: string
  /** Where it is said, as the number of its first word in the whole campaign. */
  places: number[]
  /** Those of `places` where it is written as a name. */
  namePlaces: number[]
  /** How often it has its capitals inside a sentence, where they mean something. */
  capitalised: number
  lowerCase: number
  /** How often it stands with no other capitalised word beside it. */
  alone: number
}

/** What one pass over a campaign's transcripts gathers. Lines and words are numbered through all of them. */
export interface Speech {
  phrases: Map<string, Phrase>
  /** The places where each term, by its surface, is mentioned. */
  mentions: Map<string, number[]>
  /** The place of each line's first word. */
  lineStarts: number[]
  /** The number of each transcript's first line. */
  transcriptStarts: number[]
  wordCount: number
  /** The words of the speakers' labels. */
  speakerWords: Set<string>
  /** False for automatic captions. */
  hasCapitals: boolean
}

// Words more frequent than this are noted only where a capital marks them out.
const MOST_RATE_IN_LOWER_CASE = 150
const LEAST_SKELETON_OF_TWO_WORDS = 4
const MOST_LETTERS = 30
const JOINER = /^(?:of|the|de)$/

interface WordFacts {
  stem: string
  rate: number
  skeleton: string
}

/** `skeletons` are those of the terms: two plain words are noted only where they sound like one of them. */
export class SpeechReader {
  readonly speech: Speech = {
    phrases: new Map(),
    mentions: new Map(),
    lineStarts: [],
    transcriptStarts: [],
    wordCount: 0,
    speakerWords: new Set(),
    hasCapitals: false,
  }
  private readonly facts = new Map<string, WordFacts>()
  private readonly glossary: GlossaryLookup
  private readonly english: English
  private readonly skeletons: ReadonlySet<string>

  constructor(glossary: GlossaryLookup, english: English, skeletons: ReadonlySet<string>) {
    this.glossary = glossary
    this.english = english
    this.skeletons = skeletons
  }

  read(lines: readonly SpokenLine[]): void {
    const { speech } = this
    speech.transcriptStarts.push(speech.lineStarts.length)
    for (const speaker of new Set(lines.map((line) => line.speaker ?? ''))) {
      for (const word of phraseKey(speaker).split(' ')) speech.speakerWords.add(word)
    }
    speech.hasCapitals ||=
      lines.filter(({ text }) => hasCapital(text.replace(/\bI\b/g, ''))).length > lines.length / 5
    for (const line of lines) {
      const words = locateWords(line.text)
      this.readLine(line, words)
      speech.lineStarts.push(speech.wordCount)
      speech.wordCount += words.length
    }
  }

  private factsOf({ folded }: Word): WordFacts {
    let facts = this.facts.get(folded)
    if (!facts) {
      const stem = withoutPossessive(folded)
      const isWord = stem.length <= MOST_LETTERS && !/\d|'(?:t|d|m|ll|re|ve)$/.test(stem) && stem !== 'i'
      facts = {
        stem,
        rate: isWord ? this.english.rateOf(stem) : Infinity,
        skeleton: isWord ? soundOf(stem).skeleton : '',
      }
      this.facts.set(folded, facts)
    }
    return facts
  }

  private readLine(line: SpokenLine, words: Word[]): void {
    const { text } = line
    const { mentions, wordCount } = this.speech
    // For each word, the number of the mention that it is part of, counted from 1.
    const mentionAt = new Uint16Array(words.length)
    this.glossary.findTerms([line]).forEach(({ surface, start, end }, nth) => {
      const first = words.findIndex((word) => word.start >= start)
      mentionAt.fill(nth + 1, first, words.findLastIndex((word) => word.end <= end) + 1)
      const places = mentions.get(surface) ?? []
      places.push(wordCount + first)
      mentions.set(surface, places)
    })
    const facts = words.map((word) => this.factsOf(word))
    const rate = (at: number): number => facts[at]?.rate ?? Infinity
    const hasItsCapital = words.map(({ written }, at) => isCapitalised(written) && rate(at) < Infinity)
    const isMarked = words.map(({ start }, at) => hasItsCapital[at] === true && !opensSentence(text, start))
    const isNamelike = (at: number): boolean =>
      isMarked[at] === true || (hasItsCapital[at] === true && rate(at) < MOST_RATE_IN_LOWER_CASE)
    const joinsNext = (at: number): boolean => {
      const [word, next] = [words[at], words[at + 1]]
      return (
        !!word &&
        !!next &&
        rate(at + 1) < Infinity &&
        next.start === word.end + 1 &&
        ' -'.includes(text.charAt(word.end))
      )
    }
    const note = (from: number, to: number): void => {
      if (mentionAt[from] !== 0 && mentionAt[from] === mentionAt[to]) return
      const stems = words.slice(from, to).map((word) => word.folded)
      stems.push(facts[to]?.stem ?? '')
      const key = stems.join(' ')
      const isName = isNamelike(from) && isNamelike(to)
      let phrase = this.speech.phrases.get(key)
      if (!phrase) {
        phrase = {
          words: stems,
          written: '',
          places: [],
          namePlaces: [],
          capitalised: 0,
          lowerCase: 0,
          alone: 0,
        }
        this.speech.phrases.set(key, phrase)
      }
      if (phrase.written === '' || (isName && phrase.namePlaces.length === 0)) {
        phrase.written = withoutPossessive(text.slice(words[from]?.start, words[to]?.end))
      }
      phrase.places.push(wordCount + from)
      if (!isName) {
        phrase.lowerCase++
        return
      }
      phrase.namePlaces.push(wordCount + from)
      if (isMarked[to]) phrase.capitalised++
      if (!(joinsNext(from - 1) && isNamelike(from - 1)) && !(joinsNext(to) && isNamelike(to + 1)))
        phrase.alone++
    }

    for (let at = 0; at < words.length; at++) {
      if (rate(at) === Infinity) continue
      if (isMarked[at] || rate(at) < MOST_RATE_IN_LOWER_CASE) note(at, at)
      if (!joinsNext(at)) continue
      const skeleton = `${facts[at]?.skeleton}${facts[at + 1]?.skeleton}`
      const soundsLikeTerm = skeleton.length >= LEAST_SKELETON_OF_TWO_WORDS && this.skeletons.has(skeleton)
      const isHalfName = (name: number, other: number): boolean =>
        (isMarked[name] === true || rate(name) === 0) && rate(other) < MOST_RATE_IN_LOWER_CASE
      if (
        (isNamelike(at) && isNamelike(at + 1)) ||
        soundsLikeTerm ||
        isHalfName(at, at + 1) ||
        isHalfName(at + 1, at)
      ) {
        note(at, at + 1)
      }
      const isMiddle = isNamelike(at + 1) || JOINER.test(facts[at + 1]?.stem ?? '')
      if (isNamelike(at) && isMiddle && joinsNext(at + 1) && isNamelike(at + 2)) note(at, at + 2)
    }
  }
}

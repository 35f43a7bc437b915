import { distance } from 'fastest-levenshtein'
import type { English } from '../../../shared/text/english'
import { type Sound, soundLikeness, soundOf } from '../../../shared/text/sounds'
import { phraseKey } from '../../../shared/text/words'
import type { GlossaryLookup } from '../lookup'
import { partsOf } from '../short-names'
import { isCampaignTerm, rightNamesOf, type Term } from '../store'
import type { Phrase, Speech } from './phrases'

/** A name of a term, or a part of one, that could be misheard. */
export interface SoughtName extends Sound {
  term: Term
  words: string[]
  isWhole: boolean
}

/** A phrase that sounds enough like a name to be scored. */
export interface MishearingCandidate {
  phrase: Phrase
  heard: Sound
  sought: SoughtName
  likeness: number
  /** The uses that teaching it would correct. */
  places: number[]
}

const SHORTEST_NAME = 3
const LEAST_LIKENESS = 0.5
const LEAST_LIKENESS_OF_PLAIN_WORDS = 0.72
const MOST_TERMS_FOR_PHRASE = 3

export function soughtNamesOf({ terms }: GlossaryLookup, english: English): SoughtName[] {
  return terms.filter(isCampaignTerm).flatMap((term) => {
    const whole = new Set(
      rightNamesOf(term).flatMap((name) => [phraseKey(name), phraseKey(name).replace(/^the /, '')]),
    )
    const madeUp = [...whole].flatMap((name) => name.split(' ')).filter((word) => english.rateOf(word) === 0)
    return [...new Set([...whole, ...partsOf(term, english).map(phraseKey), ...madeUp])]
      .map((key) => ({ ...soundOf(key), term, words: key.split(' '), isWhole: whole.has(key) }))
      .filter(({ letters }) => letters.length >= SHORTEST_NAME)
  })
}

/** `isSpokenFor` is true of a phrase that is known to mean something else. */
export function findCandidates(
  speech: Speech,
  soughtNames: readonly SoughtName[],
  english: English,
  isSpokenFor: (key: string) => boolean,
): MishearingCandidate[] {
  const rightKeys = new Set(soughtNames.map(({ words }) => words.join(' ')))
  // Many phrases have the same consonants, so the names near each skeleton are worked out once.
  const nearBySkeleton = new Map<string, SoughtName[]>()
  const nearTo = (skeleton: string): SoughtName[] => {
    let near = nearBySkeleton.get(skeleton)
    near ??= soughtNames.filter((sought) => {
      const most = Math.max(1, Math.floor(0.4 * Math.max(skeleton.length, sought.skeleton.length)))
      return (
        Math.abs(skeleton.length - sought.skeleton.length) <= most &&
        distance(skeleton, sought.skeleton) <= most
      )
    })
    nearBySkeleton.set(skeleton, near)
    return near
  }

  const candidates: MishearingCandidate[] = []
  for (const [key, phrase] of speech.phrases) {
    if (rightKeys.has(key) || isSpokenFor(key)) continue
    const isEveryday = phrase.words.every((word) => english.isEveryday(word))
    const isNamelike =
      phrase.capitalised > 0 ||
      phrase.words.some((word) => english.rateOf(word) === 0) ||
      (!isEveryday && phrase.namePlaces.length > 0)
    const heard = soundOf(key)
    if (heard.letters.length < 2) continue
    const least = isNamelike ? LEAST_LIKENESS : LEAST_LIKENESS_OF_PLAIN_WORDS
    const places = isEveryday && phrase.namePlaces.length > 0 ? phrase.namePlaces : phrase.places
    const best = new Map<Term, MishearingCandidate>()
    for (const sought of nearTo(heard.skeleton)) {
      if (
        Math.min(heard.sounds.length, sought.sounds.length) <
        (least - 0.1) * Math.max(heard.sounds.length, sought.sounds.length)
      )
        continue
      // The name with a word beside it, or without its plural, was heard rightly.
      if (` ${key} `.includes(` ${sought.words.join(' ')} `) || `${key}s` === sought.words.join(' ')) continue
      const likeness = Math.min(
        soundLikeness(heard.sounds, sought.sounds),
        likenessOfRest(phrase.words, sought.words),
      )
      if (likeness >= least && likeness > (best.get(sought.term)?.likeness ?? 0)) {
        best.set(sought.term, { phrase, heard, sought, likeness, places })
      }
    }
    candidates.push(
      ...[...best.values()].sort((a, b) => b.likeness - a.likeness).slice(0, MOST_TERMS_FOR_PHRASE),
    )
  }
  return candidates
}

/** The likeness of the words that differ. A shared word proves little: the Fire Gate is not the Air Gate. */
function likenessOfRest(heard: string[], name: string[]): number {
  if (!heard.some((word) => name.includes(word))) return 1
  const rest = (words: string[], shared: string[]): string =>
    soundOf(words.filter((word) => !shared.includes(word)).join(' ')).sounds
  return 0.1 + soundLikeness(rest(heard, name), rest(name, heard))
}

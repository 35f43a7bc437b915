import { bisect } from '../../../shared/bisect'
import { groupBy } from '../../../shared/group-by'
import type { English } from '../../../shared/text/english'
import { costOfSwap, soundLikeness, soundOf } from '../../../shared/text/sounds'
import { spellingLikeness } from '../../../shared/text/likeness'
import type { MishearingCandidate } from './candidates'
import type { Speech } from './phrases'

export type MishearingFeatures = Record<string, number>

// A made-up word at least this like a name counts as a mention of it when other candidates are scored.
const SURE_LIKENESS = 0.8
const NEARBY_WORDS = 400
const MOST_PLACES_SAMPLED = 20
const MOST_KIN = 30

/** Returns what the scorer knows of a candidate: its sound, its wording, and whether the term is mentioned nearby. */
export function describeCandidates(
  candidates: readonly MishearingCandidate[],
  speech: Speech,
  english: English,
): (candidate: MishearingCandidate) => MishearingFeatures {
  const bestLikeness = new Map<unknown, number>()
  for (const { phrase, likeness } of candidates)
    bestLikeness.set(phrase, Math.max(likeness, bestLikeness.get(phrase) ?? 0))
  const sure = candidates.filter(
    ({ phrase, likeness, heard }) =>
      likeness >= SURE_LIKENESS &&
      likeness === bestLikeness.get(phrase) &&
      heard.letters.length > 3 &&
      phrase.words.length === 1 &&
      phrase.capitalised > phrase.lowerCase &&
      !english.isEveryday(phrase.words[0] ?? ''),
  )
  const sureByTerm = groupBy(sure, ({ sought }) => sought.term.surface)
  const evidence = new Map(
    [...new Set(candidates.map(({ sought }) => sought.term))].map((term) => {
      const kin = (sureByTerm.get(term.surface) ?? [])
        .toSorted((a, b) => b.places.length - a.places.length)
        .slice(0, MOST_KIN)
      const places = [
        ...(speech.mentions.get(term.surface) ?? []),
        ...kin.flatMap((each) => each.places),
      ].sort((a, b) => a - b)
      const taught = term.senses.flatMap(({ avoid }) => avoid.map((heard) => soundOf(heard).sounds))
      return [term, { kin, places, taught }]
    }),
  )

  return (candidate) => {
    const { phrase, heard, sought, likeness, places } = candidate
    const { kin = [], places: termPlaces = [], taught = [] } = evidence.get(sought.term) ?? {}
    const others = kin.filter((each) => each !== candidate)
    const own = new Set(others.length < kin.length ? places : [])
    const step = Math.ceil(places.length / MOST_PLACES_SAMPLED)
    const gaps = places
      .filter((_, i) => i % step === 0)
      .map((place) => gapToNearest(termPlaces, place, phrase.words.length, own))
    const shareWithin = (words: number): number => gaps.filter((gap) => gap <= words).length / gaps.length
    const rates = phrase.words.map((word) => english.rateOf(word))
    const perMillion = (count: number): number => (1e6 * count) / Math.max(speech.wordCount, 20_000)
    const lengths = [heard.sounds.length, sought.sounds.length]
    const isEveryday = phrase.words.every((word) => english.isEveryday(word))
    const isUnlisted = rates.includes(0)
    const isOneWord = phrase.words.length === 1
    const kinLikeness = Math.max(
      likeness,
      ...[...others.map((each) => each.heard.sounds), ...taught].map((sounds) =>
        soundLikeness(heard.sounds, sounds),
      ),
    )
    const mentionCount = termPlaces.length - own.size
    const isPlainName = sought.words.every((word) => english.isEveryday(word))
    return {
      bias: 1,
      likeness,
      likenessAbove70: Math.max(0, likeness - 0.7),
      likenessTimesLength: (likeness - 0.5) * Math.log(Math.min(12, sought.sounds.length)),
      letterLikeness: spellingLikeness(heard.letters, sought.letters),
      sameConsonants: Number(heard.skeleton === sought.skeleton),
      firstSoundCost: costOfSwap(heard.sounds.charCodeAt(0), sought.sounds.charCodeAt(0)),
      lengthRatio: Math.min(...lengths) / Math.max(...lengths),
      shortName: Number(sought.sounds.length <= 4),
      partOfName: Number(!sought.isWhole),
      plainName: Number(isPlainName),
      plainNameAndWords: Number(isPlainName && isEveryday),
      behindBest: (bestLikeness.get(phrase) ?? 0) - likeness,
      kinLikeness: kinLikeness - likeness,
      kinCount: Math.log1p(others.length + taught.length),
      unlisted: Number(isUnlisted),
      everyday: Number(isEveryday),
      rarestRate: Math.log1p(Math.min(...rates)),
      commonestRate: isOneWord ? 0 : Math.log1p(Math.max(...rates)),
      // A transcript with no capitals at all gives no evidence, so a typical share is used.
      capitalShare: speech.hasCapitals
        ? (phrase.capitalised + 0.25) / (phrase.capitalised + phrase.lowerCase + 0.5)
        : isEveryday
          ? 0.2
          : 0.7,
      neverAName: Number(speech.hasCapitals ? phrase.namePlaces.length === 0 : isEveryday),
      aloneShare: phrase.namePlaces.length === 0 ? 1 : phrase.alone / phrase.namePlaces.length,
      count: Math.log(Math.min(places.length, 50)),
      countIfLike: Math.log(Math.min(places.length, 50)) * (likeness - 0.7),
      severalWords: Number(!isOneWord),
      moreWordsThanName: Number(phrase.words.length > sought.words.length),
      fewerWordsThanName: Number(phrase.words.length < sought.words.length),
      wordsInCommon: Number(phrase.words.some((word) => sought.words.includes(word))),
      differsInPlainWords: Number(
        !isOneWord &&
          phrase.words.every((word) => sought.words.includes(word) || english.isEveryday(word)) &&
          phrase.words.some((word) => sought.words.includes(word)),
      ),
      isLonger: Number(heard.letters !== sought.letters && heard.letters.startsWith(sought.letters)),
      isShorter: Number(heard.letters !== sought.letters && sought.letters.startsWith(heard.letters)),
      termRate: Math.log1p(perMillion(mentionCount) / 10),
      termNeverSaid: Number(mentionCount === 0),
      termBeside: shareWithin(2),
      termNearby: shareWithin(NEARBY_WORDS),
      termInSameHour: shareWithin(20 * NEARBY_WORDS),
    }
  }
}

/** The distance in words to the nearest of `sorted`, leaving out the phrase's own uses and words. */
function gapToNearest(sorted: number[], place: number, length: number, own: ReadonlySet<number>): number {
  const isOther = (at: number): boolean => {
    const other = sorted[at]
    return other === undefined || (!own.has(other) && (other < place || other >= place + length))
  }
  let after = bisect(sorted.length, (at) => (sorted[at] ?? 0) >= place)
  let before = after - 1
  while (!isOther(after)) after++
  while (!isOther(before)) before--
  return Math.min((sorted[after] ?? Infinity) - place - length + 1, place - (sorted[before] ?? -Infinity))
}

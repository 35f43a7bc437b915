import { bisect } from '../../../../../../shared/bisect'
import { placesOf } from '../text/cues'
import { readFrame } from '../text/frame'
import { CAST_WORDS, wordSet } from '../text/lexicon'
import { sentenceBefore } from '../text/speech'
import type { NameSearch } from './misheard'
import type { Mention } from './spans'
import { objectOf } from './unknown'

// Words that stand for a spell that was named before.

const PRONOUNS = wordSet('it that this again another')
const REPEATS = ['again', 'same thing', 'the same', 'another one'].map((phrase) => phrase.split(' '))
const COPIES = ['do the same', 'do that too', 'do likewise'].map((phrase) => phrase.split(' '))
/** A player who has an attack cantrip often only says "I shoot him". */
const SHOTS = wordSet('shoot blast zap')
const SHOOTER = /\bi( will| am going to)?( just)?$/
/** How far back the name may be, in words. */
const REACH = { own: 500, another: 60, copy: 200, repeat: 3000 }
/** A name this near is already a candidate, so the pronoun needn't be one. */
const APART = 12
const LOOKED_BACK = 40

/** `names` are the firm mentions, in order. */
export function referencesBack({ stream, spelt, facts }: NameSearch, names: Mention[]): Mention[] {
  const passed = (at: number): number => bisect(names.length, (index) => (names[index]?.start ?? 0) >= at)
  const lastBefore = (at: number, fits: (mention: Mention, own: boolean) => boolean): Mention | undefined =>
    names
      .slice(Math.max(0, passed(at) - LOOKED_BACK), passed(at))
      .findLast((mention) => fits(mention, stream.speaker(mention.start) === stream.speaker(at)))
  const isAlone = (at: number): boolean =>
    [names[passed(at) - 1], names[passed(at)]].every((other) => !other || Math.abs(other.start - at) > APART)
  const standingFor = (meant: Mention | undefined, start: number, form: Mention['form']): Mention[] =>
    meant
      ? [
          {
            name: meant.name,
            start,
            end: start + 1,
            form,
            frame: readFrame(stream, start),
            inflection: '',
            guess: { sign: form === 'pronoun' ? 'cast' : 'none', closeness: 0 },
          },
        ]
      : []

  const pronouns = stream.positionsOf(CAST_WORDS).flatMap((verb) => {
    const [at = -1] = objectOf(stream, verb, spelt)
    if (!PRONOUNS.has(stream.word(at)) || spelt.has(at)) return []
    const meant = lastBefore(at, ({ start }, own) => at - start < (own ? REACH.own : REACH.another))
    return standingFor(meant, at, 'pronoun')
  })
  const repeats = REPEATS.flatMap((words) => placesOf(stream, words)).flatMap((at) => {
    const lead = sentenceBefore(stream, at, 9).map((each) => stream.word(each))
    const tries = lead.some((word) => /^(do|try|use|hit|go|shoot|blast|fire)$/.test(word))
    if (!isAlone(at) || !tries || lead.includes('you') || lead.some((word) => CAST_WORDS.has(word))) return []
    const meant = lastBefore(
      at,
      ({ start, frame }, own) => own && frame.subject !== 'you' && at - start < REACH.repeat,
    )
    return standingFor(meant, at, 'repeat')
  })
  const copies = COPIES.flatMap((words) => placesOf(stream, words)).flatMap((at) => {
    if (!sentenceBefore(stream, at, 5).some((each) => stream.word(each) === 'i')) return []
    const meant = lastBefore(at, ({ start }, own) => !own && at - start < REACH.copy)
    return standingFor(meant, at, 'copy')
  })
  const shots = stream.positionsOf(SHOTS).flatMap((at) => {
    const lead = sentenceBefore(stream, at, 4).map((each) => stream.word(each))
    if (spelt.has(at) || !isAlone(at) || !SHOOTER.test(lead.join(' '))) return []
    const meant = lastBefore(at, ({ name, frame }, own) => {
      const known = own && frame.subject !== 'you' && facts(name.spell)
      return known ? known.level === 0 && known.roll === 'attack' : false
    })
    return standingFor(meant, at, 'habit')
  })
  return [...pronouns, ...repeats, ...copies, ...shots]
}

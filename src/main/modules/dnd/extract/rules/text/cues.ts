import { bisect } from '../../../../../../shared/bisect'
import { groupBy } from '../../../../../../shared/group-by'
import type { SourceWords } from './words'

/** Phrases near a mention that show whether the table treated it as a cast. */
const PHRASES = {
  save: `saving throw, saving throws, dex save, dexterity save, wisdom save, wis save, con save, constitution save,
    strength save, charisma save, intelligence save, dex saves, con saves, wisdom saves, make a save, dc, fail,
    fails, failure, succeed, succeeds`,
  attack: `roll for attack, roll an attack, roll the attack, roll your attack, make the attack, spell attack,
    to hit, hits, misses`,
  damage:
    'points of, damage, d4, d6, d8, d10, d12, 1d4, 1d6, 1d8, 1d10, 2d4, 2d6, 2d8, 2d10, 3d6, 3d8, 4d6, 4d8, 8d6',
  healing: 'heal, heals, healed, healing, hit points, regain, regains',
  slot: 'level, slot, slots, upcast',
  action: 'bonus action, my action, an action, reaction, my turn',
  prompt: `you are up, your turn, your go, s turn, what do you do, what do you want to do, what would you like to do,
    what are you doing, brings us to, top of the round, anything else`,
  turnOver: `ends your turn, end your turn, ends your go, finishes your turn, that is your turn, that is my turn,
    end my turn, ends my turn, that is my go, you are up, next up, brings us to`,
  narration: `you cast, you finish, you complete, you release, you reach, you concentrate, you focus, you feel,
    you watch, you see, you sense, you begin, mark that off, mark it off, energy, arcane, divine, glow, appear, appears`,
  consent: 'go for it, go ahead, sure, you can, you may, you do, absolutely, of course',
  refusal: `you can not, can not do, can not cast, can not use, not this turn, not this round, out of range, too far,
    not your turn, you already used, you already cast, not work, you do not have, only cast, not yet, afraid not,
    you do not see, is an action, an action to cast, both concentration, are concentration, unfortunately, no you`,
  retraction: `never mind, nevermind, scratch that, take that back, take it back, change my mind, changed my mind,
    wait no, no wait, actually no, on second thought, forget it, forget that, i will not, i am not going to, i can not,
    cancel that, i lied, no i am, no i will, actually i will, actually i am going, no no`,
  objection: `do not do, do not use, do not cast, save it, save your, save the, do not waste, are you sure, hold on,
    hang on, you would, you will need, you need to be, you have to be, keep in mind, not be able`,
  weapon:
    'i will attack, i attack, just attack, just shoot, just hit, sword, bow, arrow, dagger, crossbow, axe',
  instead: 'instead, rather',
  recap: `earlier, yesterday, last time, last week, last session, last night, last round, last turn, last game,
    last fight, ago, rounds back, turns back, remember, previously, this morning, already`,
  later: 'tomorrow, later, next time, next turn, next round, in the morning, if, in case, when we, once we',
  lasting: `still, concentration, concentrating, concentrate, last, lasts, wears off, fades, ends, gone, there goes,
    active, drop, drops`,
  rules: `how long, how far, how many, how much, how does, what is, what does, range, does it, does that, would it,
    would that, work, works, count, says, means, radius`,
  stock: 'prepare, prepared, i have, i know, left, learn, learned, spellbook, spell book, list',
  regret: 'shame, wish, if only, too bad, pity, should have, would have, could have',
  again: 'again, another, once more, one more, recast, same thing',
  target: `on him, on her, on them, on it, on myself, on you, on the, on that, on this, on us, on everyone,
    on everybody, at him, at her, at them, at it, at you, at the, at that, at this`,
  item: 'wand, scroll, ring, staff, charge, charges, potion',
  readied: 'hold, holding, ready, readying',
  joke: 'laughter, kidding, joke, joking',
  roll: 'roll, rolls, rolled, rolling, natural, nat',
  check: 'check, perception, investigation, insight, persuasion, arcana, stealth, athletics, survival',
  casting: 'cast, casts, casting, spell, cantrip, ritual',
  hedge: 'maybe, might, could, probably, should i, should we, do you want me, thinking, or',
  hesitation: 'actually, wait, hang on, hold on, you know what, in that case, then i will',
  rest: 'long rest, short rest, level up, levelled up, leveled up',
  distance: 'feet, foot, cone, cube, sphere',
  initiative: 'initiative',
}

export type SpokenCue = keyof typeof PHRASES

const CUES = Object.keys(PHRASES) as SpokenCue[]

const BY_FIRST_WORD = groupBy(
  CUES.flatMap((cue) => PHRASES[cue].split(/,\s+/).map((phrase) => ({ cue, words: phrase.split(' ') }))),
  ({ words }) => words[0],
)

export function cuesIn(words: readonly string[]): SpokenCue[] {
  const found = new Set<SpokenCue>()
  words.forEach((first, at) => {
    for (const phrase of BY_FIRST_WORD.get(first) ?? []) {
      if (phrase.words.every((word, offset) => word === words[at + offset])) found.add(phrase.cue)
    }
  })
  return [...found]
}

/** Where a phrase begins, in order. It is sought from its rarest word. */
export function placesOf(stream: SourceWords, words: readonly string[]): readonly number[] {
  const uses = words.map((word) => stream.usesOf(word))
  const rarest = uses.reduce((a, b) => (b.length < a.length ? b : a))
  const offset = uses.indexOf(rarest)
  if (words.length === 1) return rarest
  return rarest
    .map((at) => at - offset)
    .filter((at) => words.every((word, n) => word === stream.word(at + n)))
}

/** Where each cue begins in a whole source, in order. */
export function cuePlaces(stream: SourceWords): Map<SpokenCue, number[]> {
  const phrases = groupBy([...BY_FIRST_WORD.values()].flat(), ({ cue }) => cue)
  return new Map(
    [...phrases].map(([cue, all]) => [
      cue,
      all.flatMap(({ words }) => placesOf(stream, words)).sort((a, b) => a - b),
    ]),
  )
}

/** How many of some positions, which are in order, lie before `at`. */
export function countBefore(positions: readonly number[], at: number): number {
  return bisect(positions.length, (index) => (positions[index] ?? 0) >= at)
}

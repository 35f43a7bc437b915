import { describe, expect, test } from 'vitest'
import { couldBeMisheard, spellingLikeness } from '../../../src/shared/text/likeness'
import { pronounce, soundLikeness, soundOf } from '../../../src/shared/text/sounds'
import { lettersOf, phraseKey, wordsIn } from '../../../src/shared/text/words'

describe('words', () => {
  test('case, accents and apostrophes make no difference to compared words', () => {
    expect(wordsIn("Zoë’s half-orc, ZOE'S 2nd!")).toEqual(['zoes', 'half', 'orc', 'zoes', '2nd'])
    expect(lettersOf("Hunter's Mark")).toBe(lettersOf('huntersmark'))
  })

  test("a phrase's key keeps its apostrophes, of whichever kind", () => {
    expect(phraseKey('We’ll  Meet')).toBe("we'll meet")
  })
})

describe('likeness of spelling', () => {
  test('it is the share of the longer text that needs no edit', () => {
    expect(spellingLikeness('bell', 'bells')).toBe(0.8)
    expect(spellingLikeness('', '')).toBe(1)
  })

  test('a mishearing may have two letters in five wrong, and no more', () => {
    expect(couldBeMisheard('bless', 'blast')).toBe(true)
    expect(couldBeMisheard('bless', 'boast')).toBe(false)
  })
})

describe('sounds', () => {
  test('two spellings of one name have the same consonants', () => {
    expect(soundOf('Arrow Mere').skeleton).toBe(soundOf('Orrowmere').skeleton)
  })

  test('a letter that is silent in an English word is said in a name', () => {
    expect(pronounce('walk')).toBe('wak')
    expect(soundOf('Valka').sounds).toBe('valka')
  })

  test('names in another alphabet are compared letter by letter', () => {
    const likeness = (a: string, b: string): number => soundLikeness(soundOf(a).sounds, soundOf(b).sounds)
    expect(likeness('Марта', 'Марфа')).toBeCloseTo(0.8)
  })
})

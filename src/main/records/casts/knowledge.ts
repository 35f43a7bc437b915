import { maxBy } from 'es-toolkit'
import type { Decision } from '../../../shared/contracts/decision'
import type { Character } from '../../../shared/contracts/party'
import { spellingLikeness } from '../../../shared/text/likeness'
import { soundLikeness, soundOf } from '../../../shared/text/sounds'
import { lettersOf } from '../../../shared/text/words'
import { isClassFeature } from '../../modules/dnd/catalog'
import type { SessionContext } from '../kind'
import { resolveCaster } from './casters'
import { SURE } from './exam'
import { CAST, castFieldsSchema, factsIn } from './fields'
import type { CastFinding } from './model-casts'

/** What the reviewer made of each guess at garbled words: the spell that they were, or null for none. */
export type Lessons = ReadonlyMap<string, string | null>

const guessOf = (heard: string, key: string): string => `${lettersOf(heard)} ${lettersOf(key)}`

/** A rejection teaches only where the name was a guess. That a spell was once only discussed says nothing of the next time. */
export function lessonsIn(decisions: readonly Decision[]): [string, string | null][] {
  return decisions.flatMap(({ verdict, claim, answers: [guessed] }): [string, string | null][] => {
    const heard = claim.kind === CAST ? castFieldsSchema.safeParse(claim.fields).data?.heard : undefined
    if (heard === undefined || !guessed || (verdict === null && claim.key === guessed.key)) return []
    return [[guessOf(heard, guessed.key), verdict === 'reject' ? null : claim.key]]
  })
}

export function lessonOfNoSpell(heard: string): [string, null] {
  return [guessOf(heard, heard), null]
}

const FULL_CASTERS = ['bard', 'cleric', 'druid', 'sorcerer', 'warlock', 'wizard']
const HALF_CASTERS = ['artificer', 'paladin', 'ranger']
const THIRD_CASTERS = ['barbarian', 'fighter', 'monk', 'rogue']
const LIKENESS_OF_A_KNOWN_SPELL = 0.6

/** The highest level of spell that their classes could give. An unknown class may give any. */
function reachOf({ classes, level = 20 }: Character): number {
  const levelsEach = (name: string): number => {
    const is = (kinds: string[]): boolean => kinds.some((kind) => name.toLowerCase().includes(kind))
    return is(FULL_CASTERS) ? 2 : is(HALF_CASTERS) ? 4 : is(THIRD_CASTERS) ? 6 : 2
  }
  // Ancestries and feats give spells of the second level to anybody.
  return Math.max(2, Math.ceil(level / Math.min(...(classes.length > 0 ? classes.map(levelsEach) : [2]))))
}

/** An undecided finding in the light of what the campaign knows. Null where it isn't worth offering again. */
export function reconsidered(
  finding: CastFinding,
  context: SessionContext,
  lessons: Lessons,
): CastFinding | null {
  const { vocabulary, party, session } = context
  const { catalog } = vocabulary
  const { heard, confidence } = finding.fields
  let found = finding
  const revise = (changes: Partial<CastFinding>, why: string): CastFinding =>
    (found = {
      ...found,
      ...changes,
      fields: { ...found.fields, ...changes.fields, why: `${why} ${found.fields.why ?? ''}`.trim() },
    })
  const lists = (spells: string[] = []): boolean =>
    spells.some((spell) => (catalog.lookup(spell) ?? spell) === (catalog.lookup(found.key) ?? found.key))

  const lesson = heard === undefined ? undefined : lessons.get(guessOf(heard, finding.key))
  const doubted = { origin: found.origin === 'run' ? ('suggestion' as const) : found.origin, isAgreed: false }
  // The spell may have been heard rightly and only talked of that time, so a cast of it must stay in sight.
  if (lesson === null)
    return finding.origin === 'run' && catalog.lookup(finding.key) !== null
      ? revise(doubted, `You rejected “${heard}” before.`)
      : null
  if (lesson !== undefined && lesson !== finding.key)
    revise({ key: lesson }, `You took “${heard}” for ${lesson} before.`)

  const caster = resolveCaster(found, context)
  const [knower, another] =
    caster.kind === 'unknown' ? vocabulary.members.characters.filter(({ spells }) => lists(spells)) : []
  if (knower && !another && found.speaker === null)
    revise(
      { fields: { ...found.fields, caster: { named: knower.name, heard: knower.name } } },
      `Only ${knower.name} is known to have it.`,
    )

  const character = caster.kind === 'character' ? party.characterNamed(caster.name ?? '') : null
  if (character && heard !== undefined && lesson === undefined && !lists(character.spells)) {
    const said = soundOf(heard)
    const likenessOf = (spell: string): number =>
      (spellingLikeness(said.letters, soundOf(spell).letters) +
        soundLikeness(said.sounds, soundOf(spell).sounds)) /
      2
    const own = maxBy(character.spells ?? [], likenessOf)
    const toBeat = Math.max(
      LIKENESS_OF_A_KNOWN_SPELL,
      catalog.lookup(found.key) === null ? 0 : likenessOf(found.key) - 0.1,
    )
    if (own !== undefined && likenessOf(own) >= toBeat)
      revise({ key: own }, `${character.name} has ${own}, which sounds like “${heard}”.`)
  }
  if (character && lists(character.never))
    // Anyone may read a scroll, so a plain declaration is still worth a look.
    return (confidence ?? 1) >= SURE && found.origin === 'run'
      ? revise(doubted, `You said that ${character.name} never has it.`)
      : null
  if (character && !lists(character.spells) && (factsIn(context, found.key)?.level ?? 0) > reachOf(character))
    return revise(doubted, `It is beyond ${character.name}’s class and level.`)
  // A model, or a run from before the campaign named its edition, may have taken a class feature for a spell.
  const rules = vocabulary.rulesIn(session)
  return rules && isClassFeature(catalog.lookup(found.key) ?? found.key, rules)
    ? { ...found, ...doubted }
    : found
}

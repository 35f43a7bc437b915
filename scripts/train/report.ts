import { sumBy } from 'es-toolkit'
import { calibrationOf, figuresOf, score } from '../../src/main/app/evaluate/score'
import type { EffectiveCatalog } from '../../src/main/modules/dnd/catalog'
import type { Weights } from '../../src/main/modules/dnd/extract/rules/score'
import { EVERYDAY_NAMES } from '../../src/main/modules/dnd/extract/rules/text/lexicon'
import { groupBy } from '../../src/shared/group-by'
import { catalogWith, HOME_TABLES, type Session } from './corpus'
import { extractorOf, foundBy, measure, type Measurement, rowOf } from './measure'
import { seeded } from './random'
import { inventedName, renamed } from './renaming'

/** Nobody has read the extractor's errors on these, so no rule or feature was made for them. */
const UNREAD = 'a-07 a-09 a-11 a-19 a-31 a-39 a-45 b-1 b-3 b-5 c-06 d-1'.split(' ')

/** Prints the figures of docs/accuracy.md. `heldOut` has the weights that were fitted without each fold. */
export function report(sessions: Session[], heldOut: Weights[], showsCatalog: EffectiveCatalog): void {
  const catalog = catalogWith()
  const extract = extractorOf(catalog, heldOut)
  const inShow = extractorOf(showsCatalog, heldOut)
  const all = sessions.map((session) =>
    session.log ? measure(session, showsCatalog, inShow) : measure(session, catalog, extract),
  )
  const home = all.filter(({ session }) => HOME_TABLES.includes(session.table))
  const groups: [string, Measurement[]][] = [
    ['home tables', home],
    ['errors never read', home.filter(({ session }) => UNREAD.includes(session.name))],
    ...groupBy(all, ({ session }) => session.table),
    ['episodes with no labels by line', all.filter(({ session }) => !session.labels)],
  ]
  console.table(Object.fromEntries(groups.map(([name, group]) => [name, rowOf(group)])))
  console.table(
    Object.fromEntries(['named', 'garbled', 'short', 'unnamed'].map((how) => [how, foundBy(home, how)])),
  )
  console.table(calibrationOf(home.flatMap(({ outcomes }) => outcomes)))
  console.table(homebrewRows(home, heldOut))
  console.table(agreementWithLogs(sessions))
}

/** The spells that a session always spells right, under their own names and then as homebrew with no facts. */
function homebrewRows(home: Measurement[], heldOut: Weights[]): Record<string, object> {
  const catalog = catalogWith()
  const random = seeded('homebrew')
  const invented = new Set<string>()
  const aliases = new Map<string, string>()
  for (const spell of catalog.names()) {
    if (EVERYDAY_NAMES.has(spell.toLowerCase().replaceAll(' ', '')) || spell === 'Divine Smite') continue
    let name = inventedName(catalog, random)
    while (invented.has(name)) name = inventedName(catalog, random)
    invented.add(name)
    aliases.set(spell, name)
  }
  const pairs = home.map(({ session, outcomes }) => {
    const labels = session.labels ?? []
    const plain = new Set(labels.map(({ spell }) => spell).filter((spell) => aliases.has(spell)))
    for (const { spell, how } of labels) if (how !== 'named') plain.delete(spell)
    let { units } = session
    const nameOf = (spell: string): string => (plain.has(spell) ? (aliases.get(spell) ?? spell) : spell)
    for (const spell of plain) {
      const changed = renamed(units, spell, (written) =>
        /^[A-Z]/.test(written) ? nameOf(spell) : nameOf(spell).toLowerCase(),
      )
      // A spell that is said by an alias, or over two lines, would keep its old name there.
      const whole = labels.every(
        (label) => label.spell !== spell || changed[label.line - 1] !== units[label.line - 1],
      )
      if (whole) units = changed
      else plain.delete(spell)
    }
    const homebrew = [...plain].map(nameOf)
    const theirs = catalogWith(homebrew)
    const copy = {
      ...session,
      units,
      labels: labels.map((label) => ({ ...label, spell: nameOf(label.spell) })),
    }
    const after = measure(copy, theirs, extractorOf(theirs, heldOut)).outcomes
    return {
      published: outcomes.filter(({ spell }) => plain.has(spell)),
      homebrew: after.filter(({ spell }) => homebrew.includes(spell)),
    }
  })
  return {
    'as published': figuresOf(pairs.flatMap(({ published }) => published)),
    'as homebrew': figuresOf(pairs.flatMap(({ homebrew }) => homebrew)),
  }
}

/** The model's certain labels of characters' casts, scored against the people's logs by spell and caster. */
function agreementWithLogs(sessions: Session[]): Record<string, object> {
  const { lookup } = catalogWith()
  const episodes = sessions.filter(({ labels, log }) => labels && log)
  const outcomes = episodes.flatMap(({ labels, log = [], party, units }) => {
    const casts = (labels ?? []).flatMap(({ spell, doubtful, creature, player_line }) => {
      const speaker = units[(player_line ?? 0) - 1]?.speaker ?? ''
      const caster = party.characters.find(({ speakers }) => speakers.includes(speaker))?.name ?? null
      return doubtful || creature ? [] : [{ spell, caster, confidence: null, source_refs: [] }]
    })
    return score(casts, [], { labels: { scope: 'characters', casts: log }, party, resolve: lookup })
  })
  const certain = sumBy(sessions, ({ labels }) => labels?.filter(({ doubtful }) => !doubtful).length ?? 0)
  console.log(`${certain} certain labels in ${sessions.filter(({ labels }) => labels).length} sessions`)
  return { [`labels against the logs of ${episodes.length} episodes`]: figuresOf(outcomes) }
}

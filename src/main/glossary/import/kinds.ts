import type { TermKind } from '../../../shared/contracts/glossary'
import { wordPartsIn } from '../../../shared/text/words'

const anyOf = (words: string): RegExp =>
  new RegExp(`(?<![a-z])(?:${words.replaceAll(' ', '|').replaceAll('_', ' ')})(?:e?s)?(?![a-z])`)

const WORDS_OF_KINDS: [TermKind, RegExp][] = [
  [
    'person',
    anyOf(
      'person people character npc pc players hero villain ally allies enemy enemies companion deity deities god goddess creature townsfolk',
    ),
  ],
  [
    'place',
    anyOf(
      'place location locale setting poi point_of_interest points_of_interest city cities town village settlement region continent plane realm kingdom country countries nation province district landmark building dungeon shop tavern inn temple geography atlas',
    ),
  ],
  [
    'item',
    anyOf('item artifact artefact relic loot treasure weapon armor armour equipment object thing vehicle'),
  ],
  [
    'faction',
    anyOf('faction organization organisation org group guild cult clan family families house order tribe'),
  ],
  [
    'other',
    anyOf('other lore event history religion species race culture concept monster bestiary cosmology'),
  ],
]
const NO_TERM = anyOf(
  'session transcript recap summary summaries synopsis synopses journal daily log prep chapter episode template readme changelog license licence todo untitled index moc scratch',
)

/** What a type, a tag, a folder or a heading says its names are. "Town NPCs" and "NPCs of the town" are people. */
export function kindNamedBy(label: string): TermKind | null {
  for (const part of label.split(/[/,&(]| (?:and|in|at|from|of(?! interest)) /i)) {
    const text = wordsOf(part)
    const [last] = WORDS_OF_KINDS.map(([kind, words]) => ({ kind, at: text.search(words) }))
      .filter(({ at }) => at >= 0)
      .sort((a, b) => b.at - a.at)
    if (last) return last.kind
  }
  return null
}

/** "NPCs" or "People and places", as a list is called, and unlike "Red Temple". */
export function namesOnlyKinds(label: string): boolean {
  return wordsOf(label)
    .split(' ')
    .every(
      (word) =>
        kindNamedBy(word) !== null || /^(?:and|of|the|all|list|names?|glossary|terms|magic)$/.test(word),
    )
}

/** The notes of play and of the vault's own upkeep, which are about no one thing. */
export function namesNoTerm(label: string): boolean {
  return NO_TERM.test(wordsOf(label))
}

const UPKEEP =
  /^(?:(?:the|campaign|world|master|full) )?(?:time ?lines?|chronology|calendar|(?:table of )?contents|overview|introduction|welcome|dashboard|notes|links|see also|related|references|sources|tags|status|version|inbox|misc|(?:last |date )?(?:updated?|modified|edited|created|reviewed)(?: (?:on|at|by|after))?(?: session)?)$/

/** A page or a line that every vault has, such as "Timeline" or "Last updated". */
export function isUpkeep(name: string): boolean {
  return UPKEEP.test(wordsOf(name))
}

/** Numbers are left out, because folders are often numbered for their order. */
function wordsOf(label: string): string {
  return wordPartsIn(label.replace(/\p{N}/gu, ' ')).join(' ')
}

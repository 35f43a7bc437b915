import type { EffectiveCatalog } from '../../catalog'
import { publishedNames } from '../../catalog/books'
import { wordSet } from './lexicon'
import { SoundIndex } from './misheard'
import { NameIndex } from './names'
import { wordsOf } from './transcript'

/** A catalog's names, by spelling and by sound. */
export interface Vocabulary {
  names: NameIndex
  sounds: SoundIndex
  /** The letters of each published name that the catalog lacks. */
  uncatalogued: ReadonlySet<string>
}

export function vocabularyOf(catalog: EffectiveCatalog, commonWords: string): Vocabulary {
  const names = new NameIndex(catalog, wordSet(commonWords))
  const uncatalogued = publishedNames()
    .map((name) => wordsOf(name).join(''))
    .filter((letters) => !names.has(letters))
  return { names, sounds: new SoundIndex(names.names), uncatalogued: new Set(uncatalogued) }
}

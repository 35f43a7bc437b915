import type { EffectiveCatalog } from '../../catalog'
import { wordSet } from './lexicon'
import { SoundIndex } from './misheard'
import { NameIndex } from './names'

/** A catalog's names, by spelling and by sound. */
export interface Vocabulary {
  names: NameIndex
  sounds: SoundIndex
}

export function vocabularyOf(catalog: EffectiveCatalog, commonWords: string): Vocabulary {
  const names = new NameIndex(catalog, wordSet(commonWords))
  return { names, sounds: new SoundIndex(names.names) }
}

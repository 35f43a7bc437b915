import { wordsIn } from '../../../../shared/text/words'
import {
  type Overlay,
  OVERLAY_VERSION,
  type OverlayCatalog,
  RULESET,
} from '../../../../shared/contracts/overlay'
import data from './published.data.json'

export interface Book {
  rules: string
  catalog: OverlayCatalog
}

/** The official spells that the SRD lacks, as one overlay catalog a book. */
export function publishedBooks(): Book[] {
  return data.map(({ book, rules, spells }) => ({
    rules,
    catalog: {
      id: `book.${wordsIn(book).join('-')}`,
      ruleset: RULESET,
      source: { title: book },
      spells: spells.map((name) => ({ name })),
    },
  }))
}

export function publishedNames(): string[] {
  return data.flatMap(({ spells }) => spells)
}

/** Every book of both editions. */
export function defaultOverlay(): Overlay {
  return { schema_version: OVERLAY_VERSION, catalogs: publishedBooks().map(({ catalog }) => catalog) }
}

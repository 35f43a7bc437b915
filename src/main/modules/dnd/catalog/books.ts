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
      id: `book.${slug(book)}`,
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

function slug(title: string): string {
  const words = title
    .normalize('NFD')
    .replace(/['\p{M}]/gu, '')
    .toLowerCase()
    .match(/[a-z\d]+/g)
  return (words ?? []).join('-')
}

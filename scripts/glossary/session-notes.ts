// Measures a session's list of who and what came up against the people and places that the archivist's own
// note on that session links. FOLDER is a vault in which each session's folder has its note and Transcript.md.
import { readdirSync, readFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { sumBy } from 'es-toolkit'
import { loadGlossary } from '../../src/main/glossary'
import { findTermsIn } from '../../src/main/glossary/import'
import { suggest } from '../../src/main/glossary/suggest'
import { type Sense } from '../../src/shared/contracts/glossary'
import { readUnits } from './transcripts'

const [folder] = process.argv.slice(2)
if (!folder) {
  console.error('Usage: npm run measure:mentions -- FOLDER')
  process.exit(2)
}

// Shorter files are placeholders for sessions that weren't recorded.
const LEAST_LINES = 500
const LIKELY = 0.5

const terms = (await findTermsIn([folder])).terms.filter(({ isLikely }) => isLikely).map(({ sense }) => sense)
const peopleAndPlaces = terms.filter(({ kind }) => kind === 'person' || kind === 'place')
const byPage = new Map(peopleAndPlaces.map(({ note, surface }) => [note.toLowerCase(), surface]))
const sessions = []
for (const path of readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()) {
  if (
    basename(path) !== 'Transcript.md' ||
    readFileSync(join(folder, path), 'utf8').split('\n').length < LEAST_LINES
  )
    continue
  const note = readFileSync(join(folder, dirname(path), `${basename(dirname(path))}.md`), 'utf8')
  const pages = [...note.matchAll(/\[\[([^\]|#\\]+)/g)].map(([, page = '']) =>
    basename(page.trim()).toLowerCase(),
  )
  sessions.push({
    linked: new Set(pages.flatMap((page) => byPage.get(page) ?? [])),
    units: await readUnits(join(folder, path)),
  })
}
const recorded = sessions

async function measure(senses: Sense[]): Promise<Record<string, number>> {
  const glossary = await loadGlossary(senses)
  const counts = recorded.map(({ linked, units }) => {
    const listed = new Set(glossary.findTerms(units).map(({ surface }) => surface))
    return {
      linked: linked.size,
      found: [...linked].filter((surface) => listed.has(surface)).length,
      listed: peopleAndPlaces.filter(({ surface }) => listed.has(surface)).length,
    }
  })
  const [linked = 0, found = 0, listed = 0] = (['linked', 'found', 'listed'] as const).map((key) =>
    sumBy(counts, (each) => each[key]),
  )
  return { sessions: counts.length, linked, found, share: Number((found / linked).toFixed(3)), listed }
}

const { mishearings } = await suggest({
  glossary: { terms, dismissed: [] },
  transcripts: recorded.map(({ units }) => units),
})
const likely = mishearings.filter(({ chance }) => chance >= LIKELY)
const taught = terms.map((sense) => ({
  ...sense,
  avoid: likely.filter(({ term }) => term === sense.surface).map(({ heard }) => heard),
}))
console.table({
  'as imported': await measure(terms),
  [`with the ${likely.length} likely mishearings accepted unseen`]: await measure(taught),
})

import { basename } from 'node:path'
import { NotariusError } from '../../../shared/contracts/errors'
import { inMebibytes, limits } from '../../../shared/contracts/limits'
import { counted } from '../../../shared/text/names'
import { type FactsFile, factsFileOf } from '../../../shared/contracts/homebrew-facts'
import type { Overlay } from '../../../shared/contracts/overlay'
import { type DraftSpell, withSpells } from '../../../shared/contracts/overlay-draft'
import { baseCatalog } from '../../modules/dnd/catalog'
import { type HomebrewFindings, readHomebrew, toOverlay } from '../../modules/dnd/homebrew'
import { readLimited } from '../../storage/read'

const MOST_PROBLEMS = 100

interface HomebrewImport {
  /** Null when no file gave a spell. */
  overlay: Overlay | null
  /** As the files have them, with repeats and collisions. */
  spells: DraftSpell[]
  problems: string[]
}

/** One overlay from other tools' files. A bad entry or a bad file is reported, and the rest are kept. */
export async function importHomebrew(paths: string[]): Promise<HomebrewImport> {
  const files: HomebrewFindings[] = []
  const refusals: string[] = []
  for (const path of paths) {
    try {
      const bytes = await readLimited(path, limits.referenceBytes, 'a homebrew file')
      files.push(await readHomebrew({ name: basename(path), bytes }))
    } catch (error) {
      if (!(error instanceof NotariusError)) throw error
      refusals.push(error.message)
    }
  }

  const overlay = toOverlay(files)
  const fits = Buffer.byteLength(`${JSON.stringify(overlay, null, 2)}\n`) <= limits.overlayBytes
  if (!fits) {
    refusals.push(
      `These are too many spells: the limit for an overlay is ${inMebibytes(limits.overlayBytes)}. Import fewer.`,
    )
  }
  const problems = [...refusals, ...files.flatMap((file) => file.problems)]
  const unlisted = problems.splice(MOST_PROBLEMS).length
  if (unlisted > 0) problems.push(`…and ${counted(unlisted, 'more problem')}.`)
  return { overlay: fits ? overlay : null, spells: files.flatMap(({ spells }) => spells), problems }
}

/** The facts of the imported spells that no book has. Where files disagree, the first is believed. */
export function importedFacts(spells: DraftSpell[]): FactsFile {
  const catalog = baseCatalog()
  const distinct = withSpells({ catalogs: [] }, spells).catalogs[0]?.spells ?? []
  return factsFileOf(
    distinct.flatMap(({ name, facts }) => (facts && !catalog.isPublished(name) ? { name, ...facts } : [])),
  )
}

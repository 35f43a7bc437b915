import { isDeepStrictEqual } from 'node:util'
import type { Sense } from '../../../shared/contracts/glossary'
import { groupBy } from '../../../shared/group-by'
import type { OfferedTerms } from '../../../shared/contracts/term-pages'
import { CampaignFolder } from '../../campaign/folder'
import { importSenses } from '../../glossary/edit'
import { findTermsIn } from '../../glossary/import'
import { keyWithoutArticle, mergeSenses } from '../../glossary/merge'
import { viewGlossary } from './terms'

type Progress = (done: number, total: number) => void

/** The likely terms of some notes, also as the text of a glossary file. */
export async function glossaryFrom(
  paths: string[],
): Promise<{ terms: Sense[]; text: string; problems: string[] }> {
  const found = await findTermsIn(paths)
  const terms = found.terms.filter(({ isLikely }) => isLikely).map(({ sense }) => sense)
  return { terms, text: importSenses('', terms), problems: found.problems }
}

/** What some notes would add to the campaign's glossary. */
export async function offerTerms(
  campaign: CampaignFolder,
  paths: string[],
  onProgress: Progress,
): Promise<OfferedTerms> {
  const { terms, problems } = await findTermsIn(paths, onProgress)
  const own = await viewGlossary(campaign)
  const bySurface = groupBy(own, ({ surface }) => keyWithoutArticle(surface))
  const { senses } = mergeSenses(
    own,
    terms.map(({ sense }) => sense),
  )
  const changed = new Set(
    senses
      .filter((sense, i) => !isDeepStrictEqual(sense, own[i]))
      .map(({ surface }) => keyWithoutArticle(surface)),
  )
  const offered = terms.filter(({ sense }) => changed.has(keyWithoutArticle(sense.surface)))
  return {
    // A term that the glossary has was wanted, whatever its note looks like.
    terms: offered.map((term) => ({
      ...term,
      isLikely: term.isLikely || bySurface.has(keyWithoutArticle(term.sense.surface)),
    })),
    known: terms.length - offered.length,
    problems,
  }
}

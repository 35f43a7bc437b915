import { hasCoarseTimes, type Unit } from '../../../../shared/contracts/source'
import { evidenceOf, quoteOf } from '../../../../shared/wording/cast-words'
import { rightlySpelt } from '../../../../shared/wording/right-spellings'
import type { CampaignFolder } from '../../../campaign/folder'
import { readSessionSource } from '../../../campaign/sessions'
import { vocabularyOf } from '../../../campaign/vocabulary'
import { reviewedInPassing } from '../../../ledger/reviewed-session'
import { resolveCaster } from '../../../records/casts/casters'
import { campaignRecord } from '../record'
import { castLine, linkerOf, quoteLines, wholeNote } from './notes'

export async function linesAsExported(campaign: CampaignFolder, id: string): Promise<Unit[]> {
  return rightlySpelt((await readSessionSource(campaign, id)).units, (await vocabularyOf(campaign)).glossary)
}

/** What an export with any options could have written for a session, or for a note of the whole campaign. */
export async function possibleLines(
  campaign: CampaignFolder,
  session: string | null,
  holdsSessions: boolean,
): Promise<string[]> {
  if (session === null && !holdsSessions) return []
  const { record } = await campaignRecord(campaign, {
    format: 'json',
    session,
    creatures: true,
    quotes: false,
  })
  const vocabulary = await vocabularyOf(campaign)
  const linker = linkerOf(vocabulary, null)
  const lines = [wholeNote(record, linker).block.split('\n')]
  for (const { id } of record.sessions) {
    const { units } = await readSessionSource(campaign, id)
    const isCoarse = hasCoarseTimes(units)
    lines.push(quoteLines(quoteOf([...units, ...(await linesAsExported(campaign, id))])))
    // Since then a cast may have been rejected or corrected, and its speaker named.
    const { items, context } = await reviewedInPassing(campaign, id, vocabulary)
    for (const { row, claim, findings } of items) {
      for (const version of [claim, ...findings]) {
        const { time } = evidenceOf({ ...row, source_refs: version.source_refs }, units)
        const { name, kind } = resolveCaster(version, context)
        const spell = vocabulary.catalog.lookup(version.key) ?? version.key
        const cast = {
          spell,
          level: version.fields.level,
          time,
          link: null,
          status: 'accepted',
          caster_kind: kind,
        }
        const casters = [name, version.speaker, version.fields.caster.named ?? null, null]
        // An earlier release wrote a mark as it did any other time.
        for (const time_is_mark of isCoarse ? [true, false] : [false])
          lines.push(casters.map((caster) => castLine({ ...cast, time_is_mark, caster }, linker)))
      }
    }
  }
  return lines.flat()
}

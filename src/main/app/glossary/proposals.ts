import { basename } from 'node:path'
import type { FoundLine } from '../../../shared/contracts/archive'
import { limits } from '../../../shared/contracts/limits'
import type { Unit } from '../../../shared/contracts/source'
import type { Proposals } from '../../../shared/contracts/term-pages'
import { phrasePattern } from '../../../shared/text/phrase-pattern'
import { CampaignFolder } from '../../campaign/folder'
import { readReferenceText } from '../../campaign/reference-files'
import { vocabularyOf } from '../../campaign/vocabulary'
import { decodeText } from '../../encoding/text'
import { parseGlossaryFile } from '../../glossary/store'
import { type ExamplePlace, suggest, type Suggestions } from '../../glossary/suggest'
import { ledgerOf } from '../../ledger'
import { foundLine, linesOf, orUnread } from '../../ledger/lines'
import { baseCatalog } from '../../modules/dnd/catalog'
import { publishedNames } from '../../modules/dnd/catalog/books'
import { readLimited } from '../../storage/read'
import { readSource, readTranscriptFiles } from '../pipeline/transcript'

const MOST_OF_EACH = 400

export async function proposalsForFiles(
  glossaryPath: string,
  paths: string[],
): Promise<{
  mishearings: Omit<Suggestions['mishearings'][number], 'examples'>[]
  names: { name: string; count: number }[]
}> {
  const glossary = await parseGlossaryFile(
    await decodeText(await readLimited(glossaryPath, limits.referenceBytes, 'a glossary')),
    glossaryPath,
  )
  async function* transcripts(): AsyncGenerator<readonly Unit[]> {
    for (const path of paths) yield (await readSource(await readTranscriptFiles([path]))).units
  }
  const { mishearings, names } = await suggest({
    glossary,
    gameNames: [...baseCatalog().names(), ...publishedNames()],
    transcripts: transcripts(),
  })
  return {
    mishearings: mishearings.map(({ examples, ...rest }) => rest),
    names: names.map(({ name, count }) => ({ name, count })),
  }
}

/** The likely ones first, and among those the most frequent. */
export async function campaignProposals(
  campaign: CampaignFolder,
  onProgress: (done: number, total: number) => void,
): Promise<Proposals> {
  const vocabulary = await vocabularyOf(campaign)
  const path = vocabulary.paths.glossary
  const { sessions } = await ledgerOf(campaign)
  const read: Unit[][] = []
  async function* transcripts(): AsyncGenerator<readonly Unit[]> {
    for (const session of sessions) {
      onProgress(read.length, sessions.length)
      const units = await orUnread(linesOf(campaign, session), session, [])
      read.push(units)
      yield units
    }
  }
  const { mishearings, names } = await suggest({
    glossary: await parseGlossaryFile(await readReferenceText(campaign, path), basename(path)),
    party: vocabulary.members,
    gameNames: vocabulary.catalog.names(),
    transcripts: transcripts(),
  })
  const shown = (places: ExamplePlace[], words: string): FoundLine[] =>
    places.flatMap(({ transcript, line }) => {
      const [session, unit] = [sessions[transcript], read[transcript]?.[line]]
      const found = unit && phrasePattern([words], 'start')?.exec(unit.text)
      return session && unit
        ? foundLine(session, unit, found?.index ?? 0, found ? found.index + found[0].length : 0)
        : []
    })
  const band = ({ chance }: { chance: number }): number => (chance >= 0.5 ? 0 : chance >= 0.25 ? 1 : 2)
  return {
    mishearings: mishearings
      .sort((a, b) => band(a) - band(b) || b.count - a.count)
      .slice(0, MOST_OF_EACH)
      .map((each) => ({ ...each, examples: shown(each.examples, each.heard) })),
    names: names
      .slice(0, MOST_OF_EACH)
      .map((each) => ({ ...each, examples: shown(each.examples, each.name) })),
  }
}

import { randomUUID } from 'node:crypto'
import { NotariusError } from '../../../shared/contracts/errors'
import type { GlossaryObservations } from '../../../shared/contracts/glossary'
import { decodeText } from '../../encoding/text'
import type { Reference } from '../../engine/contracts/references'
import { createChokepoint, glossaryCheck, glossaryCheckedEvent, parseGlossary } from '../../glossary'
import { buildGlossaryLayer, type GlossaryLayer } from '../../glossary/graph'
import type { GlossaryCheckedEvent } from '../../glossary/observations'
import { activeTerms } from '../../glossary/store'
import { readLimited } from '../../storage/read'

/** The modules whose invocations pass the chokepoint: every extractor, and every other that calls a model. */
const ACTIONS = ['chunk/dnd/scenes', 'extract/dnd/moments', 'extract/dnd/spells', 'extract/dnd/spells/rules']

/** Unlike a run, this fails on a broken file. `event` is the JSON result; `observations` also say what was heard. */
export async function checkGlossary(
  glossaryPath: string,
  text: string,
): Promise<{ event: GlossaryCheckedEvent; observations: GlossaryObservations }> {
  const invocationId = randomUUID()
  const observations = await createChokepoint(await readGlossary(glossaryPath)).run({ text }, invocationId)
  if (observations.error_msg !== null) throw new NotariusError('bad_glossary', observations.error_msg)
  return { event: glossaryCheckedEvent(invocationId, observations), observations }
}

export async function glossaryGraph(glossaryPath: string): Promise<GlossaryLayer> {
  const { name, bytes } = await readGlossary(glossaryPath)
  return buildGlossaryLayer(activeTerms(await parseGlossary(await decodeText(bytes), name)), ACTIONS)
}

async function readGlossary(path: string): Promise<Reference> {
  const bytes = await readLimited(path, glossaryCheck.slot.maxBytes, 'a glossary')
  return { name: path, mediaType: 'application/yaml', bytes }
}

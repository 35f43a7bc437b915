import type { PromptPreview } from '../../../shared/contracts/model'
import type { Source } from '../../../shared/contracts/source'
import type { Pipeline } from '../../engine/prepare'
import { type PreviewOptions, previewRun } from '../../engine/run/preview'
import { fittingRanges } from '../../modules/chunk/generic'

/** Each scene costs the instructions once more, so a quote for scenes that aren't found yet takes them as short. */
const LINES_OF_A_SHORT_SCENE = 120

/** What a run would send. It needs no key, calls nothing and writes nothing. */
export function previewPrompts(
  pipeline: Pipeline,
  source: Source,
  options: PreviewOptions = {},
): Promise<PromptPreview> {
  return previewRun(pipeline, source, options, async (fits) => ({
    ranges: await fittingRanges(source.units, { max_units: LINES_OF_A_SHORT_SCENE }, fits),
  }))
}

import type { PromptPreview } from '../../../shared/contracts/model'
import type { Source } from '../../../shared/contracts/source'
import type { Pipeline } from '../../engine/prepare'
import { type PreviewOptions, previewRun } from '../../engine/run/preview'
import { fittingRanges } from '../../modules/chunk/generic'

/** What a run would send. It needs no key, calls nothing and writes nothing. */
export function previewPrompts(
  pipeline: Pipeline,
  source: Source,
  options: PreviewOptions = {},
): Promise<PromptPreview> {
  return previewRun(pipeline, source, options, async (fits) => ({
    ranges: await fittingRanges(source.units, {}, fits),
  }))
}

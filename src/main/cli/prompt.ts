import type { Command } from 'commander'
import type { PreviewedRequest } from '../../shared/contracts/model'
import { counted } from '../../shared/text/names'
import { openPipeline } from '../app/pipeline'
import { readSourceFor } from '../app/pipeline/transcript'
import { requestOf, withPipelineFlags } from './options'
import { parentOf, type RunFlags, withRetryFlag } from './run'
import { rangeText } from './run-report'
import { print, printJson, tell } from './terminal'

export function addPromptCommand(program: Command): void {
  const command = program
    .command('prompt')
    .description('show what a run would send to a model, without sending it')
    .argument('<file>', 'a transcript, or a folder of per-speaker tracks')
  withRetryFlag(withPipelineFlags(command)).action(async (file: string, flags: RunFlags) => {
    const pipeline = await openPipeline(await requestOf(flags))
    const source = await readSourceFor(pipeline, file)
    const { previewPrompts } = await import('../app/pipeline/preview')
    const retryRejected = await parentOf(pipeline, source, flags)
    const preview = await previewPrompts(pipeline, source, { resume: flags.resume, retryRejected })
    const all = [...preview.chunker_requests, ...preview.requests]
    if (flags.json) printJson(preview)
    else if (all.length === 0) print('This run would send nothing to a model.')
    else {
      const cost = preview.cost === null ? '' : `, at a cost of about ${preview.cost.toFixed(4)}`
      for (const request of all) print(requestText(request))
      print(
        `${counted(all.length, 'request')} to ${preview.hosts.join(', ')}: ${counted(preview.tokens, 'token')}${cost}.`,
      )
    }
    if (preview.chunker_requests.length > 0 && preview.requests.length > 0) {
      tell(
        "A model has yet to find this transcript's chunks, so the lanes' requests are shown for chunks by size.",
      )
    }
    const oversized = all.filter(({ fits }) => !fits).length
    if (oversized > 0) {
      const remedy =
        preview.plan_action === 'reused'
          ? ' The chunks are the stored ones: --chunk_cache refresh makes them again.'
          : ''
      tell(`warning: ${counted(oversized, 'request')} won't fit the model's context.${remedy}`)
    }
  })
}

function requestText(request: PreviewedRequest): string {
  const { lane, chunk, tokens, parts } = request
  const place = lane === null ? `Chunker, window ${chunk}` : `Lane ${lane}, chunk ${chunk}`
  return [
    `=== ${place}, lines ${rangeText(request)} (${counted(tokens, 'token')})`,
    ...parts.map(
      (part) => `--- ${part.role}: ${part.label} (${counted(part.tokens, 'token')})\n${part.text.trim()}`,
    ),
    '',
  ].join('\n')
}

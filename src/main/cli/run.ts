import { join, parse, resolve } from 'node:path'
import type { Command } from 'commander'
import { toFailure } from '../../shared/contracts/errors'
import type { Source, Warning } from '../../shared/contracts/source'
import { openPipeline, type Pipeline } from '../app/pipeline'
import {
  findParent,
  makeOutputFolder,
  namedParent,
  type ParentRun,
  writeOutput,
} from '../app/pipeline/output'
import { runPipeline } from '../app/pipeline/run'
import { readSourceFor } from '../app/pipeline/transcript'
import { type PipelineFlags, requestOf, withPipelineFlags } from './options'
import { cancelOnInterrupt, progressOf } from './progress'
import { glossaryNoticesOf, noticesOf, resultText } from './run-report'
import { fail, print, printJson, showStatus, tell } from './terminal'

export interface RunFlags extends PipelineFlags {
  output?: string
  retry_rejected?: string | true
}

export function withRetryFlag(command: Command): Command {
  return command.option(
    '--retry_rejected [run]',
    'extract only what an earlier run rejected: give its --output folder or --json result, or nothing for the latest recorded run',
  )
}

export function addRunCommand(program: Command): void {
  const command = program
    .command('run')
    .description('find the spells cast in each transcript')
    .argument('<file...>', 'a transcript, or a folder of per-speaker tracks')
  withRetryFlag(withPipelineFlags(command))
    .option('--output <dir>', 'also write the result, the manifest and the artifacts here')
    .action(runFiles)
}

export async function parentOf(
  pipeline: Pipeline,
  source: Source,
  flags: RunFlags,
): Promise<ParentRun | undefined> {
  const { retry_rejected: given, output } = flags
  return given === undefined
    ? undefined
    : given === true
      ? findParent(pipeline, source, output)
      : namedParent(pipeline, source, given)
}

async function runFiles(files: string[], flags: RunFlags): Promise<void> {
  const pipeline = await openPipeline(await requestOf(flags))
  const signal = cancelOnInterrupt()
  const folderNames = new Set<string>()
  for (const file of files) {
    const output =
      flags.output && (files.length > 1 ? join(flags.output, unusedName(file, folderNames)) : flags.output)
    const label = files.length > 1 ? `${file}: ` : ''
    let extracting = false
    const progress = progressOf(file)
    const told = new Set<Warning>()
    let reading: Promise<Source> | undefined
    const source = (): Promise<Source> => (reading ??= readSourceFor(pipeline, file))
    try {
      if (output) await makeOutputFolder(output)
      const parent = flags.retry_rejected
        ? await parentOf(pipeline, await source(), { ...flags, output })
        : undefined
      if (parent?.rejected.length === 0)
        tell(`Run ${parent.run_id} rejected nothing, so nothing is asked again.`)
      const result = await runPipeline(pipeline, source, {
        resume: flags.resume,
        retryRejected: parent,
        signal,
        onWarning(warning) {
          told.add(warning)
          tell(`${label}warning: ${warning.message}`)
        },
        onEvent(event) {
          extracting ||= event.kind === 'planned'
          progress(event)
        },
      })
      showStatus(null)
      for (const notice of glossaryNoticesOf(result)) tell(label + notice)
      if (flags.json) printJson(result)
      else {
        const text = resultText(result, (await source()).units)
        print(files.length > 1 ? `${file}\n${text}\n` : text)
      }
      const warnings = result.warnings.filter((warning) => !told.has(warning))
      for (const notice of noticesOf({ ...result, warnings }, pipeline)) tell(label + notice)
      if (output) await writeOutput(pipeline, result, output)
    } catch (error) {
      fail(error)
      if (extracting && pipeline.workspace.checkpoints && toFailure(error).code !== 'write_failed') {
        tell('What was finished is recorded. Add --resume to go on from there.')
      }
      // After a bad file the next may still work, but a bad key or a dead server would fail them all.
      if (extracting || signal.aborted) return
    }
  }
}

/** Compared without case, as some file systems do. */
function unusedName(file: string, taken: Set<string>): string {
  const stem = parse(resolve(file)).name.replace(/^\.+/, '') || 'transcript'
  let name = stem
  for (let n = 2; taken.has(name.toLowerCase()); n++) name = `${stem}-${n}`
  taken.add(name.toLowerCase())
  return name
}

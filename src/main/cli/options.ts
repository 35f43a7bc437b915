import { type Command, InvalidArgumentError, Option } from 'commander'
import type { ReadingChoice } from '../../shared/contracts/campaign'
import { type ChunkCacheMode, chunkCacheModes } from '../../shared/contracts/manifest'
import { type Columns, columnsSchema } from '../../shared/contracts/source'
import { builtInConfig, loadConfig, type PipelineRequest } from '../app/pipeline'
import { inputKeys } from '../app/pipeline/transcript'

export interface PipelineFlags extends ReadingChoice {
  config?: string
  pipeline?: string
  only?: string[]
  reference?: Record<string, string>
  chunk_cache?: ChunkCacheMode
  resume?: boolean
  json?: boolean
}

export function withReadingFlags(command: Command): Command {
  return command
    .addOption(
      new Option('--format <key>', 'read as this format instead of recognising it').choices(inputKeys),
    )
    .option(
      '--columns <list>',
      "a table's columns, counted from 1, as in speaker=1,text=3,start=2",
      parseColumns,
    )
}

export function withPipelineFlags(command: Command): Command {
  command
    .option('--config <file>', 'a YAML config; without one, the offline extractor runs')
    .option('--pipeline <id>', 'which pipeline, if the config has several')
    .option('--only <lane>', 'run this lane alone (may be repeated)', (lanes, earlier: string[] = []) => [
      ...earlier,
      ...lanes.split(','),
    ])
    .option(
      '--reference <slot=path>',
      'bind party, spell_catalog, spell_facts or glossary (may be repeated)',
      parseReference,
    )
    .addOption(
      new Option('--chunk_cache <mode>', 'how to use the stored chunk plan').choices(chunkCacheModes),
    )
    .option('--resume', 'ask only for the chunks that have no recorded outcome')
  return withReadingFlags(command).option('--json', 'print JSON')
}

export async function requestOf(flags: PipelineFlags): Promise<PipelineRequest> {
  const config = flags.config === undefined ? builtInConfig() : await loadConfig(flags.config)
  const { format, columns } = flags
  for (const pipeline of Object.values(config.pipelines)) {
    if (format) pipeline.input = { ...pipeline.input, module: format }
    if (columns) pipeline.input = { ...pipeline.input, options: { columns } }
  }
  return {
    config,
    pipeline: flags.pipeline,
    only: flags.only,
    references: flags.reference,
    chunkCache: flags.chunk_cache,
    env: process.env,
  }
}

function parseReference(given: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, slot, path] = /^([^=]+)=(.+)$/s.exec(given) ?? []
  if (!slot || !path) throw new InvalidArgumentError('Write it as SLOT=PATH, as in party=party.yml.')
  if (Object.hasOwn(earlier, slot)) throw new InvalidArgumentError(`The slot ${slot} takes one file.`)
  return { ...earlier, [slot]: path }
}

function parseColumns(given: string): Columns {
  const pairs = given.split(',').map((pair) => pair.split('='))
  const columns = columnsSchema.safeParse(
    Object.fromEntries(pairs.map(([name = '', column]) => [name.trim(), Number(column)])),
  )
  if (columns.success) return columns.data
  throw new InvalidArgumentError(
    'Give the number of the text column, and of any of speaker, start and end, as in speaker=1,text=3.',
  )
}

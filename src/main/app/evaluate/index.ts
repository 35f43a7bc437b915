import { NotariusError } from '../../../shared/contracts/errors'
import type { ChunkRecord } from '../../../shared/contracts/manifest'
import { compareText } from '../../../shared/text/names'
import type { RunEvent, RunResult } from '../../../shared/contracts/run'
import { type Source, unitsIn } from '../../../shared/contracts/source'
import type { SpellList, Suggestion } from '../../../shared/contracts/spell-list'
import { copyOfReferences } from '../../engine/prepare/references'
import { effectiveCatalog } from '../../modules/dnd/catalog'
import { boundParty } from '../../modules/dnd/party'
import { openPipeline, type Pipeline, type PipelineRequest } from '../pipeline'
import { runPipeline } from '../pipeline/run'
import { readSourceFor } from '../pipeline/transcript'
import { type LabelledFile, labelledFilesIn } from './labels'
import { type ModelFigures, modelFiguresOf } from './model-figures'
import {
  type CalibrationBand,
  calibrationOf,
  type Figures,
  figuresOf,
  type MatchOutcome,
  score,
} from './score'

interface EvaluateOptions {
  /** Lists each miss and each false find. */
  errors?: boolean
  resume?: boolean
  signal?: AbortSignal
  /** Called as each transcript starts. It may give a listener for that run's events. */
  onFile?: (path: string) => ((event: RunEvent) => void) | undefined
}

export interface EvaluationError extends MatchOutcome {
  file: string
  quote: string | null
}

export interface LaneEvaluation extends Figures {
  lane: string
  suggestions: { mean: number; most: number }
  /** Chunks that couldn't be read. Their casts count as missed. */
  rejected_chunks: number
  calibration: CalibrationBand[]
  by_file: (Figures & { file: string; suggestions: number })[]
  by_spell: (Figures & { spell: string })[]
  /** Null for a lane that asks no model. */
  model: ModelFigures | null
  errors?: EvaluationError[]
}

/** The figures at the top are those of the pipeline's first lane. */
export interface Evaluation extends LaneEvaluation {
  other_lanes: LaneEvaluation[]
}

interface ScoredSession {
  file: string
  outcomes: EvaluationError[]
  suggestions: number
  chunks: ChunkRecord[]
  usesModel: boolean
}

const QUOTE_LENGTH = 300

/** Runs a pipeline on each labelled transcript of a folder. A transcript's own party file outranks any other. */
export async function evaluate(
  folder: string,
  request: PipelineRequest,
  options: EvaluateOptions = {},
): Promise<Evaluation> {
  const { resume, signal } = options
  const byLane = new Map<string, ScoredSession[]>()
  for (const file of await labelledFilesIn(folder)) {
    const references = { ...request.references, ...(file.party && { party: file.party }) }
    const pipeline = await openPipeline({ ...request, references })
    const onEvent = options.onFile?.(file.transcript)
    const source = await readSourceFor(pipeline, file.transcript)
    const result = await runPipeline(pipeline, source, { resume, signal, onEvent })
    for (const lane of pipeline.lanes) {
      byLane.set(lane.id, [...(byLane.get(lane.id) ?? []), await scoreLane(file, lane, source, result)])
    }
  }
  const [first, ...other_lanes] = [...byLane].map(([lane, files]) => summarise(lane, files, options))
  if (!first)
    throw new NotariusError('bad_config', 'The pipeline has no lane to evaluate. Add one under artifacts.')
  return { ...first, other_lanes }
}

async function scoreLane(
  file: LabelledFile,
  lane: Pipeline['lanes'][number],
  source: Source,
  result: RunResult,
): Promise<ScoredSession> {
  const references = copyOfReferences(lane.extract.references)
  const catalog = effectiveCatalog(references)
  const party = await boundParty(references)
  if (file.labels.scope === 'characters' && party.characters.length === 0) {
    throw new NotariusError(
      'bad_labels',
      `${file.transcript} is labelled by character, but no party names any. Put ${file.name}.party.yml beside it.`,
    )
  }
  const casts = (result.artifacts[lane.id] as SpellList | undefined)?.spell_casts ?? []
  const suggestions = result.suggestions.filter((each) => each.lane === lane.id) as unknown as Suggestion[]
  const outcomes = score(
    casts,
    suggestions.map((each) => ({ ...each, spell: each.spell ?? each.heard })),
    { labels: file.labels, party, resolve: (name) => catalog.lookup(name) },
  )
  const quoteOf = ({ lines }: MatchOutcome): string | null =>
    lines &&
    unitsIn(source.units, lines)
      .map(({ text }) => text)
      .join(' / ')
      .slice(0, QUOTE_LENGTH)
  return {
    file: file.name,
    outcomes: outcomes.map((outcome) => ({ file: file.name, ...outcome, quote: quoteOf(outcome) })),
    suggestions: suggestions.length,
    chunks: result.manifest.lanes.find(({ id }) => id === lane.id)?.chunks ?? [],
    usesModel: lane.extract.model !== null,
  }
}

function summarise(lane: string, files: ScoredSession[], { errors }: EvaluateOptions): LaneEvaluation {
  const outcomes = files.flatMap((file) => file.outcomes)
  const chunks = files.flatMap((file) => file.chunks)
  const counts = files.map(({ suggestions }) => suggestions)
  const spells = [...new Set(outcomes.map(({ spell }) => spell))].sort(compareText)
  return {
    ...figuresOf(outcomes),
    lane,
    suggestions: {
      mean: Math.round((counts.reduce((sum, count) => sum + count) / counts.length) * 10) / 10,
      most: Math.max(...counts),
    },
    rejected_chunks: chunks.filter(({ status }) => status === 'rejected').length,
    calibration: calibrationOf(outcomes),
    by_file: files.map(({ file, outcomes, suggestions }) => ({ file, ...figuresOf(outcomes), suggestions })),
    by_spell: spells.map((spell) => ({
      spell,
      ...figuresOf(outcomes.filter((each) => each.spell === spell)),
    })),
    model: files.some(({ usesModel }) => usesModel) ? modelFiguresOf(chunks) : null,
    ...(errors && { errors: outcomes.filter(({ kind }) => kind !== 'right') }),
  }
}

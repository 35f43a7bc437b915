import * as z from 'zod'
import { NotariusError } from '../../../../../shared/contracts/errors'
import type { Annotations } from '../../../../../shared/contracts/run'
import { unitsIn, type Warning } from '../../../../../shared/contracts/source'
import { digestOfValue } from '../../../../encoding/digest'
import type { Model } from '../../../../engine/contracts/model'
import type { Chunker, Module, PlanDraft } from '../../../../engine/contracts/modules'
import { fittingRanges, genericChunker } from '../../../chunk/generic'
import { oneLine, TRANSCRIPT_HEADING } from '../../extract/model/transcript-part'
import instructions from './instructions.txt?raw'
import { scenesSchema, type Window, windowsOf } from './windows'

const KEY = 'dnd/scenes'
const LONGEST_TITLE = 120

type SizeOptions = Parameters<typeof genericChunker.build>[0]['options']

const replySchema = z.object({
  scenes: z.array(z.object({ start_unit_id: z.int(), title: z.string() })).min(1),
})

/** The model gives only where scenes start, so they can leave no gap. */
interface SceneStart {
  id: number
  title: string | null
}

export const scenesChunker: Module<Chunker, SizeOptions> = {
  key: KEY,
  // A scene that is too long for one extraction request is cut further, by size.
  options: genericChunker.options,
  usesModel: true,
  build: ({ options }) => ({
    metadata: {
      prompt_hash: digestOfValue([instructions, TRANSCRIPT_HEADING]),
      schema_hash: digestOfValue(scenesSchema),
      ...options,
    },
    requests: async ({ units }, model) =>
      (await windowsOf(units, model)).map(({ firstNewId, ...window }) => window),
    async plan({ source: { units }, model, retries, fits }) {
      if (!model) throw new Error(`${KEY} was run without a model.`)
      const windows = await windowsOf(units, model)
      const readings = await Promise.all(windows.map((window) => readWindow(window, model, retries)))
      const warnings = readings.flatMap(({ warning }) => warning ?? [])
      // Such a plan would be stored, and later runs would mistake it for real scenes.
      if (warnings[0] && warnings.length === windows.length) {
        throw new NotariusError(
          'no_scenes',
          `${KEY}: ${warnings[0].message} To do without scenes, use the generic chunker.`,
        )
      }
      const starts = readings.flatMap((reading) => reading.starts)
      const ranges: PlanDraft['ranges'] = []
      for (const [index, { id, title }] of starts.entries()) {
        const scene = { start_unit_id: id, end_unit_id: (starts[index + 1]?.id ?? units.length + 1) - 1 }
        const annotations: Annotations = title ? { [KEY]: { title } } : {}
        for (const range of await fittingRanges(unitsIn(units, scene), options, fits))
          ranges.push({ ...range, annotations })
      }
      return { ranges, warnings }
    },
  }),
}

async function readWindow(
  window: Window,
  model: Model,
  retries: number,
): Promise<{ starts: SceneStart[]; warning?: Warning }> {
  let problem = ''
  for (let attempt = 0; attempt <= retries; attempt++) {
    const reply = await model.complete(window.request)
    const starts = reply.kind === 'json' ? startsIn(reply.value, window) : null
    if (starts) return { starts }
    problem =
      reply.kind === 'json' ? "The reply wasn't a list of scenes that start in those lines." : reply.message
  }
  const message = `No scenes were found in lines ${window.firstNewId}–${window.end_unit_id}. ${problem}`
  return { starts: [{ id: window.firstNewId, title: null }], warning: { code: 'scenes_unread', message } }
}

function startsIn(reply: unknown, window: Window): SceneStart[] | null {
  const scenes = replySchema.safeParse(reply).data?.scenes
  if (!scenes?.every(({ start_unit_id: id }) => id >= window.start_unit_id && id <= window.end_unit_id))
    return null
  const titles = new Map(scenes.map((scene) => [scene.start_unit_id, scene.title]))
  return [...titles]
    .sort(([a], [b]) => a - b)
    .map(([id, title], index) => ({
      id: index === 0 && window.firstNewId === 1 ? 1 : id,
      title: [...oneLine(title).trim()].slice(0, LONGEST_TITLE).join('') || null,
    }))
    .filter(({ id }) => id >= window.firstNewId)
}

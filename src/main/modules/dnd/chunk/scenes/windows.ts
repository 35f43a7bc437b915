import { NotariusError } from '../../../../../shared/contracts/errors'
import type { Unit, UnitRange } from '../../../../../shared/contracts/source'
import type { Model, ModelRequest } from '../../../../engine/contracts/model'
import { closedObject } from '../../extract/model/closed-object'
import { transcriptPart } from '../../extract/model/transcript-part'
import instructions from './instructions.txt?raw'

export interface Window extends UnitRange {
  /** The units before this one only lead in: the previous window has judged them. */
  firstNewId: number
  request: ModelRequest
}

const LEAD_IN_UNITS = 8
/** Even in a vast context, as models lose track of ids in a very long text. */
const MOST_UNITS = 1000

export const scenesSchema: ModelRequest['schema'] = {
  name: 'dnd_scenes_llm_v1',
  json: closedObject({
    scenes: {
      type: 'array',
      items: closedObject({ start_unit_id: { type: 'integer' }, title: { type: 'string' } }),
    },
  }),
}

/** The longest stretches that fit the model's context. None needs another's answer, so all can be sent at once. */
export async function windowsOf(units: readonly Unit[], model: Pick<Model, 'budget'>): Promise<Window[]> {
  const request = (from: number, to: number): ModelRequest => ({
    parts: [
      { label: 'Instructions', role: 'system', text: instructions },
      transcriptPart(units.slice(from, to)),
    ],
    schema: scenesSchema,
  })
  async function furthestEnd(from: number): Promise<number> {
    let [fitting, tooLong] = [from, Math.min(units.length, from + MOST_UNITS) + 1]
    while (tooLong - fitting > 1) {
      const middle = (fitting + tooLong) >> 1
      const { room, serverRoom } = await model.budget(request(from, middle))
      if (Math.min(room, serverRoom ?? room) >= 0) fitting = middle
      else tooLong = middle
    }
    return fitting
  }

  const windows: Window[] = []
  for (let done = 0, leadIn = 0; done < units.length;) {
    let from = done - leadIn
    let to = await furthestEnd(from)
    if (to <= done) to = await furthestEnd((from = done))
    if (to <= done) {
      throw new NotariusError(
        'context_too_small',
        `dnd/scenes: line ${done + 1} alone doesn't fit the model's context. Raise the context size, in the profile (context_tokens) and on the server.`,
      )
    }
    windows.push({
      start_unit_id: from + 1,
      end_unit_id: to,
      firstNewId: done + 1,
      request: request(from, to),
    })
    leadIn = Math.min(LEAD_IN_UNITS, (to - done) >> 2)
    done = to
  }
  return windows
}

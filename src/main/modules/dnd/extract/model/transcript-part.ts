import type { PromptPart } from '../../../../../shared/contracts/model'
import type { Unit } from '../../../../../shared/contracts/source'

export const TRANSCRIPT_HEADING = 'Transcript:\n'

/** One line for each unit, so that no unit's text can pass for another unit. */
export function transcriptPart(units: readonly Unit[]): PromptPart {
  const lines = units.map(({ id, speaker, text }) =>
    oneLine(`[${id}] ${speaker ? `${speaker}: ` : ''}${text}`),
  )
  return { label: 'Transcript', role: 'user', text: TRANSCRIPT_HEADING + lines.join('\n') }
}

export function oneLine(text: string): string {
  return text.replace(/[\s\u0085]+/g, ' ')
}

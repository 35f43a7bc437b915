import { limits } from '../../shared/contracts/limits'
import type { GlossaryCheck } from '../engine/contracts/glossary'
import { createChokepoint } from './chokepoint'
import { combineObservations, glossaryCheckedEvent } from './observations'

export { combineObservations, createChokepoint, glossaryCheckedEvent }
export { loadGlossary, lookUpGlossary } from './lookup'
export { parseGlossary } from './store'

export const glossaryCheck: GlossaryCheck = {
  slot: { mediaTypes: ['application/yaml', 'application/json'], maxBytes: limits.referenceBytes },
  createChokepoint,
  combine: combineObservations,
  trailEvent: glossaryCheckedEvent,
}

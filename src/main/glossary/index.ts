import { limits } from '../../shared/contracts/limits'
import type { Slot } from '../engine/contracts/references'

export { type Chokepoint, createChokepoint } from './chokepoint'
export { loadGlossary, lookUpGlossary } from './lookup'
export { combineObservations, glossaryCheckedEvent } from './observations'
export { parseGlossary } from './store'

export const glossarySlot: Slot = {
  mediaTypes: ['application/yaml', 'application/json'],
  maxBytes: limits.referenceBytes,
}

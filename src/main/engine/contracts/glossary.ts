import type { GlossaryObservations } from '../../../shared/contracts/glossary'
import type { Unit } from '../../../shared/contracts/source'
import type { Reference, ReferenceSlot } from './references'

export interface GlossaryRequest {
  text: string
  /** When given, their words are checked in place of `text`, and each conflict says where it is. */
  units?: readonly Pick<Unit, 'id' | 'text'>[]
}

export interface Chokepoint {
  /** Never rejects: a failure is the bundle's `error_msg`. */
  run(request: GlossaryRequest, invocationId: string): Promise<GlossaryObservations>
}

/** What the engine needs in order to check each invocation against a glossary. */
export interface GlossaryCheck {
  slot: ReferenceSlot
  /** `reference` is null for a stage that has no glossary bound. */
  createChokepoint(reference: Reference | null): Chokepoint
  /** Joins the invocations' bundles into the run's. */
  combine(bundles: readonly GlossaryObservations[]): GlossaryObservations
  /** The line that an invocation's trail gets. */
  trailEvent(invocationId: string, bundle: GlossaryObservations): object
}

export interface Reference {
  /** The file's name, for messages. */
  name: string
  mediaType: string
  bytes: Uint8Array
}

/** By slot. An unbound slot is absent. */
export type ReferenceSet = Record<string, Reference[]>

export interface ReferenceSlot {
  mediaTypes: readonly string[]
  maxBytes: number
}

import { basename, extname } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { KeyPath } from '../../../shared/contracts/key-path'
import { messageOf, NotariusError } from '../../../shared/contracts/errors'
import { inMebibytes } from '../../../shared/contracts/limits'
import type { ReferenceProvenance } from '../../../shared/contracts/manifest'
import { digestOf } from '../../encoding/digest'
import { readLimited } from '../../storage/read'
import { type Binding, type ReferenceBindings, ConfigProblems, entryOf } from '../config'
import type { Reference, ReferenceSet, ReferenceSlot } from '../contracts/references'

/** One level at which slots are bound. `at` is its place in the config, and null for the caller's overrides. */
export interface BindingScope {
  bindings: ReferenceBindings | undefined
  at: KeyPath | null
}

export interface BoundReference {
  reference: Reference
  provenance: ReferenceProvenance
}

const mediaTypes: Record<string, string> = {
  '.json': 'application/json',
  '.yml': 'application/yaml',
  '.yaml': 'application/yaml',
  '.md': 'text/markdown',
  '.txt': 'text/plain',
}

/** A misspelt slot would otherwise be dropped in silence. */
export function refuseUnknownSlots({ bindings = {}, at }: BindingScope, slots: readonly string[]): void {
  const unknown = Object.keys(bindings).find((slot) => !slots.includes(slot))
  if (unknown === undefined) return
  const known = [...new Set(slots)].sort().join(', ') || 'none'
  const message = `there is no reference slot "${unknown}" here. The slots are: ${known}.`
  throw at
    ? new ConfigProblems({ path: [...at, 'references', unknown], message })
    : new NotariusError('bad_reference', `Reference ${unknown}: ${message}`)
}

/** Reads each file once, so that every stage that binds it sees the same bytes. */
export class ReferenceLoader {
  private readonly contents = new Map<string, Uint8Array>()

  /** The first scope that binds a slot wins. */
  async bind(
    target: string,
    slots: Record<string, ReferenceSlot>,
    scopes: BindingScope[],
  ): Promise<BoundReference[]> {
    const bound: BoundReference[] = []
    for (const [name, slot] of Object.entries(slots)) {
      const scope = scopes.find(({ bindings = {} }) => entryOf(bindings, name) !== undefined)
      const binding = scope?.bindings?.[name]
      if (!scope || binding === undefined) continue
      try {
        bound.push(await this.load(target, name, slot, binding))
      } catch (error) {
        if (!scope.at) throw error
        throw new ConfigProblems({ path: [...scope.at, 'references', name], message: messageOf(error) })
      }
    }
    return bound
  }

  private async load(
    target: string,
    slotName: string,
    slot: ReferenceSlot,
    binding: Binding,
  ): Promise<BoundReference> {
    const isFile = typeof binding === 'string'
    const place = isFile ? binding : binding.name
    const mediaType = mediaTypes[extname(place).toLowerCase()] ?? 'application/octet-stream'
    if (!slot.mediaTypes.includes(mediaType)) {
      const endings = Object.keys(mediaTypes).filter((end) => slot.mediaTypes.includes(mediaTypes[end] ?? ''))
      throw new NotariusError(
        'bad_reference',
        `${place} is ${mediaType}, but ${slotName} takes ${slot.mediaTypes.join(' or ')}: a file whose name ends in ${endings.join(' or ')}.`,
      )
    }
    const bytes = isFile
      ? (this.contents.get(binding) ?? (await readLimited(binding, slot.maxBytes, slotName)))
      : Buffer.from(binding.text)
    if (bytes.length > slot.maxBytes) {
      throw new NotariusError(
        'too_large',
        `${place} is too large: the limit for ${slotName} is ${inMebibytes(slot.maxBytes)}.`,
      )
    }
    if (isFile) this.contents.set(binding, bytes)
    return {
      reference: { name: basename(place), mediaType, bytes },
      provenance: {
        target,
        slot: slotName,
        origin: isFile ? pathToFileURL(binding).href : `notarius:${binding.name}`,
        media_type: mediaType,
        size_bytes: bytes.length,
        digest: digestOf(bytes),
      },
    }
  }
}

export function copyOfReferences(bound: readonly BoundReference[]): ReferenceSet {
  return Object.fromEntries(
    bound.map(({ reference, provenance }) => [
      provenance.slot,
      [{ ...reference, bytes: new Uint8Array(reference.bytes) }],
    ]),
  )
}

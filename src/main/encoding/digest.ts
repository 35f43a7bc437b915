import { createHash } from 'node:crypto'
import canonicalize from 'canonicalize'

export function digestOf(content: string | Uint8Array): string {
  return `sha256:${createHash('sha256').update(content).digest('hex')}`
}

/** The order of an object's keys makes no difference. */
export function digestOfValue(value: unknown): string {
  return digestOf(canonicalize(value) ?? '')
}

/** A digest without its algorithm, since Windows allows no colon in a file name. */
export function hexOf(digest: string): string {
  return digest.slice(digest.indexOf(':') + 1)
}

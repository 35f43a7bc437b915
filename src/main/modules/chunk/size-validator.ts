import * as z from 'zod'
import type { Module, Validator } from '../../engine/contracts/modules'
import { charactersOf } from './size'

const options = z.strictObject({ max_chars: z.int().min(1).optional(), max_units: z.int().min(1).optional() })

/** Limits the size of chunks in a stored plan, which is reused even after the chunker's options change. */
export const chunkSizeValidator: Module<Validator, z.infer<typeof options>> = {
  key: 'chunk/size',
  options,
  build:
    ({ options: { max_chars = Infinity, max_units = Infinity } }) =>
    (_subject, { chunk }) => {
      const units = chunk?.units ?? []
      const characters = units.reduce((total, unit) => total + charactersOf(unit), 0)
      if (characters <= max_chars && units.length <= max_units) return { kind: 'approved' }
      const excess =
        characters > max_chars
          ? `${characters} characters, and max_chars is ${max_chars}`
          : `${units.length} units, and max_units is ${max_units}`
      return { kind: 'rejected', reasonCode: 'chunk_too_large', message: `The chunk has ${excess}.` }
    },
}

import { readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { inputModules } from '../../../../src/main/modules/input'

export const samples = join(import.meta.dirname, '../../../fixtures/samples')

export function sample(name: string) {
  return { name: basename(name), bytes: readFileSync(join(samples, 'transcripts', name)) }
}

export function file(name: string, content: string | Uint8Array) {
  return { name, bytes: Buffer.from(content) }
}

export async function readFiles(files, { key = 'auto', ...options } = {}) {
  const reader = await inputModules.find((module) => module.key === key).build({ options, references: {} })
  return reader(files)
}

export function read(content: string | Uint8Array, options = {}) {
  return readFiles([file('session.txt', content)], options)
}

/** Each unit as `start|speaker|text`, with nothing for what is unknown. */
export async function rows(content: string | Uint8Array, options = {}) {
  const { units } = await read(content, options)
  return units.map(({ start, speaker, text }) => [start, speaker, text].join('|'))
}

import type { Format, OpenedFile } from '../format'
import { assemblyAi } from './assemblyai'
import { crd3 } from './crd3'
import { deepgram } from './deepgram'
import { discordHtml, discordJson } from './discord'
import { webPage, word } from './documents'
import { fantasyGrounds } from './fantasy-grounds'
import { jsonSegments } from './json-segments'
import { looseLayouts, toolLayouts } from './layouts'
import { markdown } from './markdown'
import { roll20 } from './roll20'
import { taught } from './taught'
import { ttml } from './ttml'
import { whisper, whisperCpp, whisperX } from './whisper'

// The first that recognises a file reads it, so the most particular come first.
export const jsonFormats: Format[] = [
  discordJson,
  crd3,
  deepgram,
  assemblyAi,
  whisperCpp,
  whisperX,
  whisper,
  jsonSegments,
]
const textFormats: Format[] = [
  word,
  ttml,
  roll20,
  discordHtml,
  fantasyGrounds,
  webPage,
  ...toolLayouts,
  markdown,
  ...looseLayouts,
]

export const knownFormats: Format[] = [...jsonFormats, ...textFormats, taught]

/** Whether this format is told only by the look of a file's lines, so that a user may know better. */
export function mayBeTaughtOver(format: Format): boolean {
  return [word, webPage, markdown, ...looseLayouts].includes(format)
}

export function recognise(transcript: OpenedFile): Format | undefined {
  const { json } = transcript
  return (json === undefined ? textFormats : jsonFormats).find((format) => format.recognises(transcript))
}

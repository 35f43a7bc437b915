import type { Format } from '../format'
import { assemblyAi } from './assemblyai'
import { crd3 } from './crd3'
import { deepgram } from './deepgram'
import { discordHtml, discordJson } from './discord'
import { webPage, word } from './documents'
import { jsonSegments } from './json-segments'
import { looseLayouts, toolLayouts } from './layouts'
import { markdown } from './markdown'
import { roll20 } from './roll20'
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
export const textFormats: Format[] = [
  word,
  roll20,
  discordHtml,
  webPage,
  ...toolLayouts,
  markdown,
  ...looseLayouts,
]

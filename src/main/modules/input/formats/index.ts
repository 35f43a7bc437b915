import type { Format } from '../format'
import { lines, timedLines } from './lines'

/** The first that recognises a file reads it, so the most particular come first. */
export const knownFormats: Format[] = [timedLines, lines]

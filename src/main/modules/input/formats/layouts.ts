import type { Format } from '../format'
import { discordCsv, discordText } from './discord'
import { foundry } from './foundry'
import { lineFormats } from './lines'
import { meet } from './meet'
import { meetingNotes } from './meeting-notes'
import { subStation } from './substation'
import { subRip, webVtt } from './subtitles'
import { table } from './table'

/** What a tool wrote, and marked as its own. */
export const toolLayouts: Format[] = [webVtt, subStation, discordText, discordCsv, foundry, subRip]

/** What is told by the look of its lines. The last takes any text. */
const lineLayouts: Format[] = [table, meet, ...lineFormats]

export const looseLayouts: Format[] = [meetingNotes([subRip, ...lineLayouts]), ...lineLayouts]

export const textLayouts: Format[] = [...toolLayouts, ...looseLayouts]

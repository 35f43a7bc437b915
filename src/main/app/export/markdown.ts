import { stringify } from 'yaml'
import { clockTime, sessionLabel } from '../../../shared/cast-words'
import { safeFileName } from '../../../shared/file-name'
import { counted } from '../../../shared/names'
import type { CampaignRecord, ExportedCast, ExportedSession } from './record'
import { casterOf, unreadNotice } from './wording'

/** A note in a vault. Only the block is ours after the first export. */
export interface Note {
  /** Names the block, so that the note is found again after a rename. */
  key: string
  name: string
  frontMatter: string
  block: string
}

export function sessionNote(campaign: string, session: ExportedSession): Note {
  return {
    key: session.id,
    name: noteName(sessionLabel(session)),
    frontMatter: frontMatter({ title: session.title, campaign, session: session.number, date: session.date }),
    block: `## Spells cast\n\n${castList(session)}`,
  }
}

/** `noteNames` are those of the sessions' notes, in the sessions' order. */
export function indexNote(record: CampaignRecord, noteNames: string[]): Note {
  const links = record.sessions.map(
    (session, i) => `- [[${noteNames[i]}]]: ${counted(session.casts.length, 'cast')}`,
  )
  return campaignNote(record, 'index', `## Sessions\n\n${links.join('\n')}`)
}

/** Every session in one note. */
export function wholeNote(record: CampaignRecord): Note {
  const sections = record.sessions.map(
    (session) => `## ${text(sessionLabel(session))}\n\n${castList(session)}`,
  )
  return campaignNote(record, 'campaign', sections.join('\n\n'))
}

function campaignNote({ campaign, campaign_id }: CampaignRecord, kind: string, block: string): Note {
  return {
    // One vault may hold several campaigns.
    key: `${kind}-${campaign_id ?? campaign}`,
    name: noteName(`${campaign} spells`),
    frontMatter: frontMatter({ campaign }),
    block,
  }
}

function frontMatter(fields: Record<string, string | number | null>): string {
  const known = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null))
  // A title must not pass for one of the comments that mark a block.
  const yaml = stringify({ ...known, tags: ['notarius'] }, { lineWidth: 0 }).replace(/<!-{2,}/g, '<!-')
  return `---\n${yaml}---\n`
}

function castList(session: ExportedSession): string {
  const notice = unreadNotice(session)
  const list = session.casts.map(item).join('\n')
  return [notice && `> [!warning] ${notice}`, list].filter(Boolean).join('\n\n') || 'No casts are recorded.'
}

function item(cast: ExportedCast): string {
  const caster = cast.caster === null ? casterOf(cast) : link(cast.caster)
  const time = cast.time === null ? '' : `${clockTime(cast.time)} `
  return [
    `- ${time}${caster} cast ${link(cast.spell)}${cast.level === null ? '' : ` at level ${cast.level}`}`,
    ...(cast.note === null ? [] : [`  - Note: ${text(cast.note)}`]),
    ...(cast.quote?.split('\n') ?? []).map((line) => `  > ${text(line)}`),
  ].join('\n')
}

function link(name: string): string {
  const target = noteName(name)
  // A slash is common in spell names, and harmless in the words that a link shows.
  const shown = name.replace(/[^\p{L}\p{M}\p{N} '’,./-]/gu, '')
  return name.includes('/') ? `[[${target}|${shown}]]` : `[[${target}]]`
}

/** What a user wrote or said, with nothing left that Markdown or Obsidian would act on. */
function text(words: string): string {
  return words
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]#|~$=%^]|^[-+]/g, '\\$&')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
}

function noteName(words: string): string {
  return safeFileName(words, 'Note')
}

import { isObject, listAt, textAt, valueAt } from '../../../encoding/loose-json'
import { findHeader } from '../../../encoding/table'
import { type Format, type Skipped, untimed } from '../format'
import { readBlocks } from '../parts/blocks'
import { readChatPage, type ElementRole } from '../parts/chat-page'
import { withoutChatMarkup } from '../parts/emphasis'
import { speakerAt } from '../parts/segments'
import { table } from './table'

const NOTICE_TYPE = /^(?:Recipient|Call$|Channel|GuildMember|ThreadCreated)/
const NOTICES: Skipped = ['notice from Discord', 'notices from Discord']

/** An export has `messages`. Discord's own interface gives the bare list. */
function messagesOf(json: unknown): unknown[] {
  return Array.isArray(json) ? json : listAt(json, 'messages')
}

function embedText(embed: unknown): string[] {
  const fields = listAt(embed, 'fields').flatMap((field) => [textAt(field, 'name'), textAt(field, 'value')])
  return [textAt(embed, 'title') || textAt(embed, 'author', 'name'), textAt(embed, 'description'), ...fields]
}

export const discordJson: Format = {
  key: 'discord-json',
  label: 'Discord export (JSON)',
  recognises: ({ json }) =>
    (isObject(json) && 'guild' in json && 'messages' in json) ||
    (isObject(valueAt(messagesOf(json), 0, 'author')) &&
      Array.isArray(valueAt(messagesOf(json), 0, 'embeds'))),
  read(transcript) {
    const all = messagesOf(transcript.json)
    const messages = all.filter((message) => !NOTICE_TYPE.test(textAt(message, 'type')))
    transcript.skip(NOTICES, all.length - messages.length)
    const sentAt = (message: unknown): number => Date.parse(textAt(message, 'timestamp'))
    if (sentAt(messages[0]) > sentAt(messages.at(-1))) messages.reverse()
    return messages.map((message) => {
      const content = textAt(message, 'content')
      // The preview of a link is the page's words, not the player's.
      const embeds = listAt(message, 'embeds').filter(
        (embed) => !textAt(embed, 'url') || !/https?:\/\//.test(content),
      )
      return untimed(
        speakerAt(message, 'author'),
        [content, ...embeds.flatMap(embedText)].map(withoutChatMarkup).join(' '),
      )
    })
  },
}

const BANNER = /^={20,}$/
const HEADER = /^\[[^[\]]{0,40}\d[:.]\d\d[^[\]]{0,20}\] (.+?)(?: \(pinned\))?$/
const NOT_SPEECH = /^\{(?:Attachments|Reactions|Stickers)\}\n(?:.+\n)*/gm

export const discordText: Format = {
  key: 'discord-text',
  label: 'Discord export (text)',
  recognises: ({ head }) => BANNER.test(head[0] ?? '') && /^(?:Guild|Server): /.test(head[1] ?? ''),
  read(transcript) {
    const lines = transcript.text.split('\n')
    const bannerEnd = lines.findIndex((line) => HEADER.test(line.slice(0, 200).trim()))
    const messages = lines
      .slice(Math.max(0, bannerEnd))
      .filter((line) => !/^(?:={20,}|Exported [\d,. ]+ message\(s\))$/.test(line.trim()))
    if (bannerEnd < 0) return []
    return readBlocks(transcript, messages, (line) => {
      const speaker = HEADER.exec(line)?.[1]
      return speaker === undefined ? null : { speaker, start: null }
    }).map(({ speaker, text }) =>
      untimed(
        speaker,
        withoutChatMarkup(text.replace(NOT_SPEECH, '').replace(/^\{Embed\}\n(?:https?:\S+\n)*/gm, '')),
      ),
    )
  },
}

export const discordCsv: Format = {
  key: 'discord-csv',
  label: 'Discord export (CSV)',
  recognises: ({ text }) =>
    findHeader(text, (keys) => ['authorid', 'author', 'content'].every((key) => keys.includes(key))) !== null,
  async read(transcript) {
    const turns = await table.read(transcript)
    if (turns.some(({ text }) => text === '' || /^[!/](?:cast|i cast)\b/.test(text))) {
      transcript.warn(
        'embeds_lost',
        'a CSV export leaves out embeds, where a dice bot names each cast. Export the channel as JSON to keep them.',
      )
    }
    return turns.map(({ speaker, text }) => untimed(speaker, withoutChatMarkup(text)))
  },
}

const HIDDEN_CLASS =
  /^chatlog__(?:(?:short-|edited-)?timestamp|reactions|reply|reference|author-tag|bot-label|attachment|system-notification-.*|embed-footer)$/

function roleOf(classes: string[]): ElementRole | undefined {
  if (classes.includes('chatlog__message')) return 'message'
  if (classes.includes('chatlog__author')) return 'speaker'
  return classes.some((name) => HIDDEN_CLASS.test(name)) ? 'hidden' : undefined
}

export const discordHtml: Format = {
  key: 'discord-html',
  label: 'Discord export (HTML)',
  recognises: ({ head, text }) => head[0]?.[0] === '<' && text.includes('chatlog__message'),
  read: (transcript) => readChatPage(transcript, roleOf),
}

import { NotariusError } from '../../../../shared/contracts/errors'
import { parseJson } from '../../../encoding/json'
import { isObject, listAt, textAt } from '../../../encoding/loose-json'
import { decodeText } from '../../../encoding/text'
import { type Format, type Skipped, type OpenedFile, type Turn, untimed } from '../format'
import { readChatPage, type ElementRole } from '../parts/chat-page'
import { withoutEmphasis } from '../parts/emphasis'
import { htmlToText } from '../parts/markup'
import { ROLL_TEMPLATE, rollCardText } from '../parts/roll-cards'

const MESSAGE = /class=["']?message[\s"'>]/
const MESSAGE_DATA = /\bmsgdata\s{0,9}=\s{0,9}["']([\w+/=]*)/
const SYSTEM_MESSAGES: Skipped = ['system message', 'system messages']

export const roll20: Format = {
  key: 'roll20',
  label: 'Roll20 chat archive',
  recognises: ({ head, text }) =>
    head[0]?.[0] === '<' &&
    (MESSAGE_DATA.test(text) || (MESSAGE.test(text) && /class=["']?by\b|textchat|data-messageid/.test(text))),
  async read(transcript) {
    const roleOf = (classes: string[]): ElementRole | undefined => {
      const has = (...names: string[]): boolean => names.some((name) => classes.includes(name))
      if (!has('message'))
        return has('by') ? 'speaker' : has('tstamp', 'avatar', 'flyout') ? 'hidden' : undefined
      if (!has('system', 'error', 'news')) return has('emote', 'desc') ? 'aside' : 'message'
      transcript.skip(SYSTEM_MESSAGES)
      return 'hidden'
    }
    const shown = await readChatPage(transcript, roleOf)
    if (shown.length === 0) return readMessageData(transcript)
    // A whisper's label names its sender as "(From Marta)", or only its receiver.
    return shown.map((turn) => ({
      ...turn,
      speaker: turn.speaker?.replace(/^\((?:From (.+)|To .+)\)$/, '$1') ?? null,
    }))
  },
}

/** A page saved as source has its messages only as base64 JSON, for a script to draw. */
async function readMessageData({ text, name }: OpenedFile): Promise<Turn[]> {
  const encoded = MESSAGE_DATA.exec(text)?.[1]
  if (!encoded) return []
  let pages: unknown
  try {
    pages = parseJson(await decodeText(Buffer.from(encoded, 'base64')), name)
  } catch (error) {
    if (!(error instanceof NotariusError) || error.code !== 'bad_json') throw error
    throw new NotariusError(
      'bad_json',
      `${name}: the messages in this page are damaged or cut off. Save the chat archive again.`,
    )
  }
  const sentAt = (message: unknown): number => Number(textAt(message, '.priority'))
  const messages = [pages]
    .flat()
    .filter(isObject)
    .flatMap(Object.values)
    .sort((a, b) => sentAt(a) - sentAt(b))
  const turns: Turn[] = []
  for (const message of messages)
    turns.push(untimed(textAt(message, 'who'), await htmlToText(contentOf(message), name)))
  return turns
}

function contentOf(message: unknown): string {
  if (textAt(message, 'type').endsWith('rollresult')) return `rolling ${textAt(message, 'origRoll')}`
  const rolls = listAt(message, 'inlinerolls')
  const content = textAt(message, 'content').replace(/\$\[\[(\d{1,4})\]\]/g, (_, at: string) =>
    textAt(rolls[Number(at)], 'results', 'total'),
  )
  const template = textAt(message, 'rolltemplate')
  const formulas = rolls.map((roll) => textAt(roll, 'expression')).join(' ')
  return withoutEmphasis(template ? cardText(content, template, formulas) : content)
}

const CARD_FIELDS = ['name', 'rname', 'title', 'level', 'spelllevel', 'school']

/** A card is `{{key=value}}` in any order. It reads as it is drawn: name, level, then its prose. */
function cardText(content: string, template: string, formulas: string): string {
  const fields = new Map(
    Array.from(content.matchAll(/\{\{([^={}]{1,40})=([^{}]*)\}\}/g), ([, key = '', value = '']) => [
      key,
      value,
    ]),
  )
  const prose = [...fields].filter(([key, value]) => !CARD_FIELDS.includes(key) && /\p{L}{2}/u.test(value))
  const name = withoutEmphasis(fields.get('rname') ?? '')
  if (name !== '' && ROLL_TEMPLATE.test(template)) {
    const save = fields.get('saveattr') ? ['Save'] : []
    return rollCardText({
      name,
      details: [...prose.map(([, value]) => value), ...save].join(' '),
      isAttack: template.includes('atk') && (fields.has('attack') || fields.has('r1')),
      higherRoll: formulas,
      level: Number(fields.get('spelllevel')) || null,
    })
  }
  return [...CARD_FIELDS.map((key) => fields.get(key) ?? ''), ...prose.map(([, value]) => value)].join(' ')
}

import { type OpenedFile, type Turn, untimed } from '../format'
import { isInline, isUnseen, walkMarkup } from './markup'
import { ROLL_TEMPLATE, type RollCard, rollCardText } from './roll-cards'

/** A `message` with no speaker continues the one before. An `aside`, such as an emote, is nobody's. */
export type ElementRole = 'message' | 'aside' | 'speaker' | 'hidden'

const LONGEST_INDENT = 1000
const CARD_NAME = /^sheet-(?:label|header)$/

/** The messages of a chat page, whose parts are told apart by their classes. */
export async function readChatPage(
  { text, name }: OpenedFile,
  roleOf: (classes: string[]) => ElementRole | undefined,
): Promise<Turn[]> {
  const turns: Turn[] = []
  let message: Turn | null = null
  let speaker: string | null = null
  let label: string | null = null
  let card: Pick<RollCard, 'name' | 'higherRoll'> | null = null
  let inSave = 0
  let inCardName = false
  const space = (): void => {
    if (message) message.text += ' '
  }
  await walkMarkup(
    text,
    { name, isXml: false },
    {
      element(tag, attributes) {
        const classes = attributes.class?.split(/\s+/) ?? []
        const role = isUnseen(tag) ? 'hidden' : roleOf(classes)
        if (role === 'hidden') return false
        if (role === 'message' || role === 'aside') {
          const outer = message
          turns.push((message = untimed(role === 'message' ? speaker : null, '')))
          return () => (message = outer)
        }
        if (
          role === 'speaker' &&
          message &&
          message.text.length < LONGEST_INDENT &&
          message.text.trim() === ''
        ) {
          label = ''
          return () => {
            speaker = label?.trim().replace(/:$/, '') ?? speaker
            if (message) message.speaker = speaker
            label = null
          }
        }
        if (
          message &&
          !card &&
          classes.some((each) => each.startsWith('sheet-') && ROLL_TEMPLATE.test(each))
        ) {
          const [owner, from] = [message, message.text.length]
          const isAttack = /atk/.test(attributes.class ?? '')
          const opened = (card = { name: '', higherRoll: '' })
          return () => {
            const details = owner.text.slice(from)
            if (opened.name.trim() !== '') {
              owner.text =
                owner.text.slice(0, from) + rollCardText({ ...opened, details, isAttack, level: null })
            }
            card = null
          }
        }
        if (card) card.higherRoll += attributes.title ?? attributes['original-title'] ?? ''
        // The label in a save's box names the ability.
        if (card && classes.includes('sheet-save')) {
          inSave++
          return () => void inSave--
        }
        if (
          card?.name === '' &&
          inSave === 0 &&
          !inCardName &&
          classes.some((each) => CARD_NAME.test(each))
        ) {
          inCardName = true
          return () => (inCardName = false)
        }
        // A card's pieces are often spans that only its style sheet sets apart.
        if (isInline(tag) && !attributes.class?.includes('sheet-')) return undefined
        space()
        return space
      },
      text(piece) {
        if (label !== null) label += piece
        else if (card && inCardName) card.name += piece
        else if (message) message.text += piece
      },
    },
  )
  return turns
}

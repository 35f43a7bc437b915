import { NotariusError } from '../../../../shared/contracts/errors'

type Attributes = Record<string, string>

interface MarkupVisitor {
  /** False leaves out the element and all that it holds. A function is called when it closes. */
  element(tag: string, attributes: Attributes): false | (() => void) | undefined
  text(text: string): void
}

// Above the limit for data: browsers and Word nest deeply, and a tag left open adds a level.
const DEEPEST_MARKUP = 512

/** One pass over HTML or XML, with no tree built and no script run. */
export async function walkMarkup(
  markup: string,
  { name, isXml }: { name: string; isXml: boolean },
  visitor: MarkupVisitor,
): Promise<void> {
  const { Parser } = await import('htmlparser2')
  const open: ReturnType<MarkupVisitor['element']>[] = []
  const isHidden = (): boolean => open.at(-1) === false
  const parser = new Parser(
    {
      onopentag(tag, attributes) {
        if (open.push(!isHidden() && visitor.element(tag, attributes)) > DEEPEST_MARKUP) {
          throw new NotariusError(
            'too_deep',
            `${name}: its markup is nested deeper than the limit of ${DEEPEST_MARKUP} levels.`,
          )
        }
      },
      onclosetag() {
        const close = open.pop()
        if (close) close()
      },
      ontext(text) {
        if (!isHidden()) visitor.text(text)
      },
    },
    { xmlMode: isXml },
  )
  parser.end(markup)
}

const UNSEEN = /^(?:script|style|head|title|template|svg|noscript)$/
const INLINE = /^(?:a|b|i|u|s|em|strong|span|font|mark|small|sub|sup|code|abbr|wbr|del|ins)$/

export function isUnseen(tag: string): boolean {
  return UNSEEN.test(tag)
}

export function isInline(tag: string): boolean {
  return INLINE.test(tag)
}

/** What a browser would show: a line for each block, and a tab between a row's cells. */
export async function htmlToText(html: string, name: string): Promise<string> {
  if (!/[<&]/.test(html)) return html
  const pieces: string[] = []
  let inCell = 0
  let inPre = 0
  const breakLine = (): void => void pieces.push(inCell > 0 ? ' ' : '\n')
  await walkMarkup(
    html,
    { name, isXml: false },
    {
      element(tag) {
        if (isUnseen(tag)) return false
        if (isInline(tag)) return undefined
        if (tag === 'td' || tag === 'th') {
          inCell++
          return () => void pieces.push(--inCell > 0 ? ' ' : '\t')
        }
        breakLine()
        if (tag !== 'pre') return tag === 'br' ? undefined : breakLine
        inPre++
        return () => void inPre--
      },
      text: (text) => pieces.push(inPre > 0 ? text : text.replace(/[\n\t]/g, ' ')),
    },
  )
  return pieces.join('').replaceAll('\t\n', '\n')
}

/** Resolves `&amp;` and `&#235;`. A bare ampersand, as in D&D, stays. */
export async function entityDecoder(text: string): Promise<(piece: string) => string> {
  return /&#?\w{1,32};/.test(text) ? (await import('entities/decode')).decodeHTMLStrict : (piece) => piece
}

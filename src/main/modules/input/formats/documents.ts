import type { Format, OpenedFile } from '../format'
import { readUnwrapped } from '../parts/document'
import { htmlToText } from '../parts/markup'
import { textLayouts } from './layouts'

export const word: Format = {
  key: 'word',
  label: 'Word document',
  mayShowTimeOfDay: true,
  recognises: ({ isWord }) => isWord,
  read: (transcript) => readUnwrapped(transcript, transcript.text, textLayouts),
}

export function isWebPage({ head }: Pick<OpenedFile, 'head'>): boolean {
  return (
    head
      .slice(0, 3)
      .some((line) =>
        /^<(?:!doctype|\?xml|(?:html|head|body|meta|div|p|table|br|h[1-6]|ul|span|font|section|article)[\s/>])/i.test(
          line,
        ),
      ) && head[0]?.[0] === '<'
  )
}

export const webPage: Format = {
  key: 'html',
  label: 'Web page',
  mayShowTimeOfDay: true,
  recognises: isWebPage,
  read: async (transcript) =>
    readUnwrapped(transcript, await htmlToText(transcript.text, transcript.name), textLayouts),
}

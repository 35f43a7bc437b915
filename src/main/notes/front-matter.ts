import { isMap, isScalar, parseDocument, stringify } from 'yaml'

const FRONT_MATTER = /^(\ufeff?\s*---[ \t]*\r?\n)((?:[^]{0,20000}?\n)??)(?:---|\.\.\.)[ \t]*(?:\r?\n|$)/

/** `start` is where the YAML begins in the note, and `end` is where the body does. */
export function frontMatterOf(note: string): { yaml: string; start: number; end: number } {
  const [whole = '', opening = '', yaml = ''] = FRONT_MATTER.exec(note) ?? []
  return { yaml, start: opening.length, end: whole.length }
}

/** Every value is text, as it was typed. Front matter that isn't YAML has no fields, and `problem` says why. */
export function fieldsOf(note: string): { fields: Record<string, unknown>; problem: string | null } {
  // The empty line stands for the opening dashes, so that an error's line is the note's.
  const document = parseDocument(`\n${frontMatterOf(note).yaml}`, { schema: 'failsafe', uniqueKeys: false })
  try {
    if (document.errors[0]) throw document.errors[0]
    const fields = isMap(document.contents) ? (document.toJS() as Record<string, unknown>) : {}
    return { fields, problem: null }
  } catch (error) {
    return { fields: {}, problem: (error as Error).message.split('\n')[0]?.replace(/:$/, '.') ?? '' }
  }
}

// A value must not pass for one of the comments that mark a block.
const yamlOf = (value: unknown): string => stringify(value, { lineWidth: 0 }).replace(/<!-{2,}/g, '<!-')

export function newFrontMatter(fields: Record<string, unknown>): string {
  return `---\n${yamlOf(fields)}---\n`
}

/** Changes one value, or adds one line. Every other byte stays, and so does front matter of an unusual shape. */
export function withField(note: string, name: string, value: string | number): string {
  const { yaml, start } = frontMatterOf(note)
  const { contents, errors } = parseDocument(yaml, { schema: 'failsafe' })
  if (errors.length > 0 || !isMap(contents) || contents.flow) return note
  const node: unknown = contents.get(name, true)
  const written = yamlOf(value).trimEnd()
  if (node === undefined) {
    const end = start + yaml.length
    return `${note.slice(0, end)}${name}: ${written}${yaml.endsWith('\r\n') ? '\r\n' : '\n'}${note.slice(end)}`
  }
  if (!isScalar(node) || !node.range || node.type?.startsWith('BLOCK')) return note
  return note.slice(0, start + node.range[0]) + written + note.slice(start + node.range[1])
}

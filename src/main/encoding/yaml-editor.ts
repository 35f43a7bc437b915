import { type Document, isAlias, isMap, isNode, isScalar, isSeq, type Node, visit, YAMLSeq } from 'yaml'
import type { KeyPath } from '../../shared/contracts/key-path'

/** Edits a YAML file that its owner also writes by hand, and keeps their comments, indentation and line endings. */
export class YamlEditor {
  /** `document` is `original` as parsed. A file with no content becomes a mapping with `version: 1`. */
  constructor(
    private readonly document: Document,
    private readonly original: string,
  ) {
    if (isMap(document.contents)) return
    document.commentBefore = joinComments([document.commentBefore, ...commentsIn(document.contents)])
    document.contents = document.createNode({ version: 1 })
  }

  /** The content as it is now, unchecked. */
  get value(): unknown {
    return this.document.toJS() as unknown
  }

  set(path: KeyPath, value: string | number | boolean): void {
    this.document.setIn(path, value)
  }

  /** Items that were in the list before keep their nodes, and so their comments. */
  setList(path: KeyPath, values: readonly unknown[]): void {
    const list = this.listAt(path)
    const kept = new Map(list.items.filter(isScalar).map((item) => [item.value, item]))
    list.items = values.map((value) => kept.get(value) ?? this.document.createNode(value))
  }

  /** A new list of mappings has a line for each item, and a new list of names has one line. `flow` writes the item on one line. */
  append(path: KeyPath, value: unknown, { flow = false }: { flow?: boolean } = {}): void {
    const list = this.listAt(path)
    if (list.items.length === 0 && typeof value === 'object') list.flow = false
    list.add(this.document.createNode(value, { flow }))
  }

  /** The values in the list at `path`. A single value stands for a list of one. */
  valuesAt(path: KeyPath): unknown[] {
    const node = this.document.getIn(path, true)
    const items = isSeq(node) ? node.items : [node]
    return items.flatMap((item): unknown[] => (isNode(item) ? [item.toJS(this.document)] : []))
  }

  /** Removes the matching items of a list, and leaves their comments at the end of it. */
  removeItems(path: KeyPath, matches: (value: unknown, index: number) => boolean): void {
    const isRemoved = this.valuesAt(path).map(matches)
    if (!isRemoved.includes(true)) return
    const list = this.listAt(path)
    list.comment = joinComments([
      list.comment,
      ...list.items.filter((_, i) => isRemoved[i]).flatMap(commentsIn),
    ])
    list.items = list.items.filter((_, i) => !isRemoved[i])
    if (list.items.length === 0) list.flow = true
  }

  /** Removes one item of a list. The comment above it may head a whole group, so it passes to the next item. */
  removeItemKeepingHeading(path: KeyPath, index: number): void {
    const list = this.listAt(path)
    const [removed] = list.items.splice(index, 1)
    const next = list.items[index]
    if (!removed?.commentBefore) return
    if (next) {
      next.commentBefore = joinComments([removed.commentBefore, next.commentBefore])
      next.spaceBefore ||= removed.spaceBefore
    } else list.comment = joinComments([removed.commentBefore, list.comment])
  }

  /** Removes whatever is at `path`, and returns its comments so that `addComments` can put them elsewhere. */
  take(path: KeyPath): string[] {
    if (!this.document.hasIn(path)) return []
    const comments = commentsIn(this.document.getIn(path, true))
    this.document.deleteIn(path)
    return comments
  }

  addComments(path: KeyPath, comments: readonly string[]): void {
    const node = this.document.getIn(path, true)
    if (isNode(node)) node.commentBefore = joinComments([node.commentBefore, ...comments])
  }

  /** Whether a YAML alias is on the way to `path`, so that an edit there would change another place too. */
  crossesAlias(path: KeyPath): boolean {
    return path.some((_, depth) => isAlias(this.document.getIn(path.slice(0, depth + 1), true)))
  }

  /** Replaces each YAML alias with a copy, so that an edit changes only one place. */
  expandAliases(): void {
    const { document } = this
    visit(document, {
      Alias: (_key, alias) => document.createNode(alias.resolve(document)?.toJS(document)) as Node,
    })
  }

  /** The edited file. Throws if an edit removed an anchor that an alias still needs. */
  toText(): string {
    const text = this.document.toString({
      lineWidth: 0,
      indentSeq: !/^- /m.test(this.original),
      flowCollectionPadding: this.original.includes('- { '),
    })
    return this.original.includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text
  }

  /** The list at `path`, made from a single value or from nothing if need be. */
  private listAt(path: KeyPath): YAMLSeq<Node> {
    const node = this.document.getIn(path, true)
    if (isSeq<Node>(node)) return node
    const list = new YAMLSeq<Node>()
    list.flow = true
    list.comment = joinComments(commentsIn(node))
    if (isScalar(node) && node.value !== null) list.add(this.document.createNode(node.value))
    this.document.setIn(path, list)
    return list
  }
}

function commentsIn(root: unknown): string[] {
  const comments: string[] = []
  if (isNode(root)) {
    visit(root, { Node: (_key, node) => void comments.push(node.commentBefore ?? '', node.comment ?? '') })
  }
  return comments
}

function joinComments(comments: readonly (string | null | undefined)[]): string | null {
  return comments.filter(Boolean).join('\n') || null
}

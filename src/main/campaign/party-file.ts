import { basename } from 'node:path'
import { type Document, isAlias, isMap, isNode, isScalar, isSeq, type Node, visit, YAMLSeq } from 'yaml'
import type { Role } from '../../shared/contracts/campaign'
import { nameKey } from '../../shared/text/names'
import {
  type EarlierRole,
  lookUpParty,
  type Party,
  PARTY_VERSION,
  partySchema,
} from '../../shared/contracts/party'
import { parseYaml } from '../encoding/yaml'
import type { CampaignFolder } from './folder'
import { editReference } from './reference-files'
import { vocabularyOf } from './vocabulary'

type List = 'characters' | 'creatures'
type Path = (string | number)[]
type Place = [List, number]

/** Edits to `party.yml` that touch only what they must, so that the owner's comments stay. */
export class PartyFile {
  constructor(private readonly document: Document) {}

  get party(): Party {
    return partySchema.parse(this.document.toJS() ?? {})
  }

  /** The member with this name or alias, added to `list` if there is none. */
  ensure(name: string, list: List): Place {
    const known = this.find(name)
    if (known) return known
    const length = this.party[list].length
    const members = this.listAt([list])
    if (length === 0) members.flow = false
    members.add(this.document.createNode({ name }))
    return [list, length]
  }

  assign(label: string, role: Role | null): void {
    this.remove(['game_masters'], label)
    for (const i of this.party.characters.keys()) this.remove(['characters', i, 'speakers'], label)
    if (role?.kind === 'game_master') this.add(['game_masters'], [label])
    else if (role) this.add([...this.character(role.name), 'speakers'], [label])
  }

  /** A creature that someone turns out to play becomes a character. */
  character(name: string): Place {
    const [list, index] = this.ensure(name, 'characters')
    if (list === 'characters') return [list, index]
    const creature = this.party.creatures[index]
    const comments = this.take([list, index])
    const place = this.ensure(creature?.name ?? name, 'characters')
    this.comment(place, comments)
    this.add([...place, 'aliases'], creature?.aliases ?? [])
    return place
  }

  /** Replaces one speaker's changes of character. */
  setEarlierRoles(speaker: string, roles: readonly EarlierRole[]): void {
    const known = this.party.earlier_roles ?? []
    if (known.length + roles.length === 0) return
    const list = this.listAt(['earlier_roles'])
    const isTheirs = (_: unknown, i: number): boolean => nameKey(known[i]?.speaker ?? '') === nameKey(speaker)
    list.comment = joined([list.comment, ...list.items.filter(isTheirs).flatMap(commentsIn)])
    list.items = [
      ...list.items.filter((item, i) => !isTheirs(item, i)),
      ...roles.map((role) => this.document.createNode(role, { flow: true })),
    ]
    list.flow = list.items.length === 0
    this.document.set('version', PARTY_VERSION)
  }

  /** The old name stays, which is how runs, reviews and speaker maps follow. */
  rename(from: string, to: string): void {
    const source = this.ensure(from, 'creatures')
    const member = this.party[source[0]][source[1]]
    const target = this.find(to)
    if (!member) return
    if (!target || target.join() === source.join()) {
      this.document.setIn([...source, 'name'], to)
      this.remove([...source, 'aliases'], to)
      if (nameKey(member.name) === nameKey(to)) return
      this.add([...source, 'aliases'], [member.name])
      this.keepFormerNames(source, [member.name])
      return
    }
    const played = source[0] === 'characters' ? this.party.characters[source[1]] : undefined
    const comments = this.take(source)
    const merged = played ? this.character(to) : this.ensure(to, 'creatures')
    this.comment(merged, comments)
    this.add([...merged, 'aliases'], [member.name, ...member.aliases])
    this.keepFormerNames(merged, [member.name, ...(member.former_names ?? [])])
    this.add([...merged, 'speakers'], played?.speakers ?? [])
    this.add([...merged, 'classes'], played?.classes ?? [])
  }

  /** What is stored under these names stays this member's, even once they are no aliases. */
  keepFormerNames(place: Place, names: readonly string[]): void {
    this.add([...place, 'former_names'], names)
    this.document.set('version', PARTY_VERSION)
  }

  forgetAlias(name: string, alias: string): void {
    const place = this.find(name)
    if (place) this.remove([...place, 'aliases'], alias)
  }

  removeMember(name: string): void {
    const place = this.find(name)
    if (!place) return
    const list = this.listAt([place[0]])
    list.comment = joined([list.comment, ...this.take(place)])
    if (list.items.length === 0) list.flow = true
  }

  private find(name: string): Place | null {
    const { party } = this
    const lookup = lookUpParty(party)
    const character = lookup.characterNamed(name)
    if (character) return ['characters', party.characters.indexOf(character)]
    const creature = lookup.creatureNamed(name)
    return creature === null ? null : ['creatures', party.creatures.findIndex((c) => c.name === creature)]
  }

  private add(path: Path, names: readonly string[]): void {
    for (const name of names) {
      const list = this.listAt(path)
      if (!list.items.some((item) => isName(item, name))) list.add(this.document.createNode(name))
    }
  }

  private remove(path: Path, name: string): void {
    const node = this.document.getIn(path, true)
    if (!(isSeq(node) ? node.items : [node]).some((item) => isName(item, name))) return
    const list = this.listAt(path)
    const comments = list.items.filter((item) => isName(item, name)).flatMap(commentsIn)
    list.items = list.items.filter((item) => !isName(item, name))
    if (list.items.length === 0) list.flow = true
    list.comment = joined([list.comment, ...comments])
  }

  /** One name, or nothing at all, may stand for a list. */
  private listAt(path: Path): YAMLSeq {
    const node = this.document.getIn(path, true)
    if (isSeq(node)) return node
    const list = Object.assign(new YAMLSeq(), { flow: true, comment: joined(commentsIn(node)) })
    if (isScalar(node) && node.value !== null) list.add(this.document.createNode(node.value))
    this.document.setIn(path, list)
    return list
  }

  /** Takes a member out, and gives the comments that stood with it. */
  private take(place: Place): string[] {
    const comments = commentsIn(this.document.getIn(place, true))
    this.document.deleteIn(place)
    return comments
  }

  private comment(place: Place, comments: string[]): void {
    const node = this.document.getIn(place, true)
    if (isNode(node)) node.commentBefore = joined([node.commentBefore, ...comments])
  }
}

function isName(item: unknown, name: string): boolean {
  return isScalar(item) && nameKey(String(item.value)) === nameKey(name)
}

function commentsIn(root: unknown): string[] {
  const comments: string[] = []
  if (isNode(root)) {
    visit(root, { Node: (_key, node) => void comments.push(node.commentBefore ?? '', node.comment ?? '') })
  }
  return comments
}

function joined(comments: (string | null | undefined)[]): string | undefined {
  return comments.filter(Boolean).join('\n') || undefined
}

export async function editParty(campaign: CampaignFolder, edit: (file: PartyFile) => void): Promise<void> {
  const path = (await vocabularyOf(campaign)).paths.party
  await editReference(campaign, path, (text) => {
    const { document } = parseYaml(text, basename(path), partySchema, PARTY_VERSION)
    if (!isMap(document.contents)) {
      document.commentBefore = joined([document.commentBefore, ...commentsIn(document.contents)]) ?? null
      document.contents = document.createNode({ version: 1 })
    }
    // Written out, so that changing one member's list can't change another's through a YAML alias.
    visit(document, (_key, node) =>
      isAlias(node) ? (document.createNode(node.resolve(document)?.toJS(document)) as Node) : undefined,
    )
    edit(new PartyFile(document))
    const edited = document.toString({ lineWidth: 0, flowCollectionPadding: text.includes('- { ') })
    // What couldn't be read back is never written.
    parseYaml(edited, basename(path), partySchema, PARTY_VERSION)
    return edited
  })
}

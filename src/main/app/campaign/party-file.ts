import { basename } from 'node:path'
import { type Document, isScalar, isSeq } from 'yaml'
import type { Role } from '../../../shared/campaign'
import { nameKey } from '../../../shared/names'
import { lookUpParty, type Party, partySchema } from '../../../shared/party'
import { parseYaml } from '../../encoding/yaml'
import type { CampaignFolder } from './folder'
import { editReference } from './reference-files'
import { vocabularyOf } from './vocabulary'

type List = 'characters' | 'creatures'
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
    if (length === 0) this.document.set(list, this.document.createNode([]))
    this.document.addIn([list], this.document.createNode({ name }))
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
    this.document.deleteIn([list, index])
    const place = this.ensure(creature?.name ?? name, 'characters')
    this.add([...place, 'aliases'], creature?.aliases ?? [])
    return place
  }

  /** The old name stays as an alias, which is how runs, reviews and speaker maps follow. */
  rename(from: string, to: string): void {
    const source = this.ensure(from, 'creatures')
    const member = this.party[source[0]][source[1]]
    const target = this.find(to)
    if (!member) return
    if (!target || target.join() === source.join()) {
      this.document.setIn([...source, 'name'], to)
      this.remove([...source, 'aliases'], to)
      if (nameKey(member.name) !== nameKey(to)) this.add([...source, 'aliases'], [member.name])
      return
    }
    const played = source[0] === 'characters' ? this.party.characters[source[1]] : undefined
    this.document.deleteIn(source)
    const merged = played ? this.character(to) : this.ensure(to, 'creatures')
    this.add([...merged, 'aliases'], [member.name, ...member.aliases])
    this.add([...merged, 'speakers'], played?.speakers ?? [])
    this.add([...merged, 'classes'], played?.classes ?? [])
  }

  forgetAlias(name: string, alias: string): void {
    const place = this.find(name)
    if (place) this.remove([...place, 'aliases'], alias)
  }

  private find(name: string): Place | null {
    const { party } = this
    const lookup = lookUpParty(party)
    const character = lookup.characterNamed(name)
    if (character) return ['characters', party.characters.indexOf(character)]
    const creature = lookup.creatureNamed(name)
    return creature === null ? null : ['creatures', party.creatures.findIndex((c) => c.name === creature)]
  }

  private add(path: (string | number)[], names: readonly string[]): void {
    for (const name of names) {
      const node = this.document.getIn(path, true)
      if (!isSeq(node)) {
        const only = isScalar(node) && node.value !== null ? [node.value] : []
        this.document.setIn(path, this.document.createNode(only, { flow: true }))
      }
      this.remove(path, name)
      this.document.addIn(path, this.document.createNode(name))
    }
  }

  private remove(path: (string | number)[], name: string): void {
    const isIt = (item: unknown): boolean => isScalar(item) && nameKey(String(item.value)) === nameKey(name)
    const node = this.document.getIn(path, true)
    if (isSeq(node)) node.items = node.items.filter((item) => !isIt(item))
    else if (isIt(node)) this.document.deleteIn(path)
  }
}

export async function editParty(campaign: CampaignFolder, edit: (file: PartyFile) => void): Promise<void> {
  const path = (await vocabularyOf(campaign)).paths.party
  await editReference(campaign, path, (text) => {
    const { document } = parseYaml(text, basename(path), partySchema)
    edit(new PartyFile(document))
    return document.toString({ lineWidth: 0, flowCollectionPadding: false })
  })
}

import { basename } from 'node:path'
import { difference, pickBy } from 'es-toolkit'
import type { Role } from '../../shared/contracts/campaign'
import {
  type EarlierRole,
  lookUpParty,
  type Party,
  PARTY_VERSION,
  partySchema,
} from '../../shared/contracts/party'
import type { CharacterSheet } from '../../shared/contracts/setup'
import { nameKey } from '../../shared/text/names'
import { parseYaml } from '../encoding/yaml'
import { YamlEditor } from '../encoding/yaml-editor'
import type { CampaignFolder } from './folder'
import { editReference } from './reference-files'
import { vocabularyOf } from './vocabulary'

type List = 'characters' | 'creatures'
type Path = (string | number)[]
type MemberPosition = [List, number]

/** Edits to `party.yml` that touch only what they must, so that the owner's comments stay. */
export class PartyFile {
  constructor(private readonly yaml: YamlEditor) {}

  get party(): Party {
    return partySchema.parse(this.yaml.value)
  }

  /** The member with this name or alias, added to `list` if there is none. */
  ensure(name: string, list: List): MemberPosition {
    const known = this.find(name)
    if (known) return known
    const length = this.party[list].length
    this.yaml.append([list], { name })
    return [list, length]
  }

  assign(label: string, role: Role | null): void {
    const own = role?.kind === 'character' ? this.character(role.name)[1] : null
    if (role?.kind !== 'game_master') this.remove(['game_masters'], label)
    for (const i of this.party.characters.keys())
      if (i !== own) this.remove(['characters', i, 'speakers'], label)
    if (role?.kind === 'game_master') this.add(['game_masters'], [label])
    else if (role) this.add([...this.character(role.name), 'speakers'], [label])
  }

  /** A creature that someone turns out to play becomes a character. */
  character(name: string): MemberPosition {
    return this.moveTo('characters', name)
  }

  /** Makes a character of a creature, or a creature of a character, with all their names. */
  moveTo(list: List, name: string): MemberPosition {
    const from = this.ensure(name, list)
    const member = this.party[from[0]][from[1]]
    if (from[0] === list || !member) return from
    const comments = this.yaml.take(from)
    const place = this.ensure(member.name, list)
    this.yaml.addComments(place, comments)
    this.add([...place, 'aliases'], member.aliases)
    this.add([...place, 'former_names'], member.former_names ?? [])
    return place
  }

  /** Aliases are added, unless they are someone else's. The classes and the level replace what was there. */
  describe({ name, aliases, classes, level, spells, never }: CharacterSheet): void {
    const place = this.character(name)
    const own = this.party.characters[place[1]]
    this.add(
      [...place, 'aliases'],
      aliases.filter((alias) => !this.find(alias)),
    )
    if (own?.classes.join() !== classes.join()) this.yaml.setList([...place, 'classes'], classes)
    for (const [key, names] of Object.entries({ spells, never })) {
      if (!names || names.join() === this.yaml.valuesAt([...place, key]).join()) continue
      this.yaml.setList([...place, key], names)
      this.needVersion(3)
    }
    if (level === null) this.yaml.take([...place, 'level'])
    else {
      this.yaml.set([...place, 'level'], level)
      this.needVersion(3)
    }
  }

  noteSpell(name: string, spell: string, has: boolean): void {
    const place = this.character(name)
    this.remove([...place, has ? 'never' : 'spells'], spell)
    this.add([...place, has ? 'spells' : 'never'], [spell])
    this.needVersion(3)
  }

  /** Replaces one speaker's changes of character. */
  setEarlierRoles(speaker: string, roles: readonly EarlierRole[]): void {
    const known = this.party.earlier_roles ?? []
    if (known.length + roles.length === 0) return
    this.yaml.removeItems(['earlier_roles'], (_, i) => isName(known[i]?.speaker, speaker))
    for (const role of roles) this.yaml.append(['earlier_roles'], role, { flow: true })
    this.needVersion(2)
  }

  /** The old name stays, which is how runs, reviews and speaker maps follow. */
  rename(from: string, to: string): void {
    const source = this.ensure(from, 'creatures')
    const member = this.party[source[0]][source[1]]
    const target = this.find(to)
    if (!member) return
    if (!target || target.join() === source.join()) {
      this.yaml.set([...source, 'name'], to)
      this.remove([...source, 'aliases'], to)
      if (nameKey(member.name) === nameKey(to)) return
      this.add([...source, 'aliases'], [member.name])
      this.keepFormerNames(source, [member.name])
      return
    }
    const played = source[0] === 'characters' ? this.party.characters[source[1]] : undefined
    const comments = this.yaml.take(source)
    const merged = played ? this.character(to) : this.ensure(to, 'creatures')
    this.yaml.addComments(merged, comments)
    this.add([...merged, 'aliases'], [member.name, ...member.aliases])
    this.keepFormerNames(merged, [member.name, ...(member.former_names ?? [])])
    const own = merged[0] === 'characters' ? this.party.characters[merged[1]] : undefined
    const brought = {
      speakers: played?.speakers ?? [],
      classes: difference(played?.classes ?? [], own?.classes ?? []),
    }
    this.add([...merged, 'speakers'], brought.speakers)
    this.add([...merged, 'classes'], brought.classes)
    this.add([...merged, 'spells'], played?.spells ?? [])
    const { name, aliases, former_names = [] } = member
    const lists = pickBy({ aliases, former_names, ...brought }, (names) => names.length > 0)
    this.yaml.append(
      ['merged'],
      { name, into: to, was: played ? 'character' : 'creature', ...lists },
      { flow: true },
    )
    this.needVersion(3)
  }

  /** Makes one of a member's other names a person again, with all that they brought if they were merged. */
  separate(other: string): void {
    const place = this.find(other)
    if (!place) return
    const { merged } = this.party
    const at = merged?.findLastIndex(({ name }) => isName(name, other)) ?? -1
    const { aliases = [], former_names = [], speakers = [], classes = [], was } = merged?.[at] ?? {}
    const names = [other, ...aliases, ...former_names]
    for (const [key, leaving] of Object.entries({ aliases: names, former_names: names, speakers, classes }))
      for (const each of leaving) this.remove([...place, key], each)
    this.yaml.removeItems(['merged'], (_, i) => i === at)
    const own = this.ensure(other, was ? `${was}s` : place[0])
    for (const [key, brought] of Object.entries({ aliases, former_names, speakers, classes }))
      this.add([...own, key], brought)
  }

  /** What is stored under these names stays this member's, even once they are no aliases. */
  keepFormerNames(place: MemberPosition, names: readonly string[]): void {
    this.add([...place, 'former_names'], names)
    this.needVersion(2)
  }

  forgetAlias(name: string, alias: string): void {
    const place = this.find(name)
    if (place) this.remove([...place, 'aliases'], alias)
  }

  removeMember(name: string): void {
    const place = this.find(name)
    if (place) this.yaml.removeItems([place[0]], (_, i) => i === place[1])
  }

  private needVersion(version: number): void {
    if ((this.party.version ?? 1) < version) this.yaml.set(['version'], version)
  }

  private find(name: string): MemberPosition | null {
    const { party } = this
    const lookup = lookUpParty(party)
    const character = lookup.characterNamed(name)
    if (character) return ['characters', party.characters.indexOf(character)]
    const creature = lookup.creatureNamed(name)
    return creature === null ? null : ['creatures', party.creatures.findIndex((c) => c.name === creature)]
  }

  private add(path: Path, names: readonly string[]): void {
    for (const name of names) {
      if (!this.yaml.valuesAt(path).some((value) => isName(value, name))) this.yaml.append(path, name)
    }
  }

  private remove(path: Path, name: string): void {
    this.yaml.removeItems(path, (value) => isName(value, name))
  }
}

function isName(value: unknown, name: string): boolean {
  return (typeof value === 'string' || typeof value === 'number') && nameKey(String(value)) === nameKey(name)
}

export async function editParty(campaign: CampaignFolder, edit: (file: PartyFile) => void): Promise<void> {
  const path = (await vocabularyOf(campaign)).paths.party
  await editReference(campaign, path, (text) => {
    const { document } = parseYaml(text, basename(path), partySchema, PARTY_VERSION)
    const yaml = new YamlEditor(document, text)
    yaml.expandAliases()
    edit(new PartyFile(yaml))
    const edited = yaml.toText()
    // What couldn't be read back is never written.
    parseYaml(edited, basename(path), partySchema, PARTY_VERSION)
    return edited
  })
}

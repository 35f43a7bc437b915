import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Labels, labelsSchema } from '../../src/main/app/evaluate/labels'
import { parseYaml } from '../../src/main/encoding/yaml'
import { type EffectiveCatalog, effectiveCatalog } from '../../src/main/modules/dnd/catalog'
import { emptyParty, type Party, partySchema } from '../../src/shared/party'
import type { Unit } from '../../src/shared/source'

export interface Session {
  name: string
  units: Unit[]
  party: Party
  labels: Labels
}

export function readCatalog(path: string): EffectiveCatalog {
  return effectiveCatalog({
    spell_catalog: [{ name: path, mediaType: 'application/json', bytes: readFileSync(path) }],
  })
}

export function unitsOf(lines: { speaker: string | null; text: string }[]): Unit[] {
  return lines.map(({ speaker, text }, index) => ({ id: index + 1, speaker, start: null, end: null, text }))
}

/** Lines of `Speaker: text`. */
export function parseLines(lines: string[]): Unit[] {
  return unitsOf(
    lines.map((line) => {
      const colon = line.indexOf(': ')
      return colon < 0
        ? { speaker: null, text: line }
        : { speaker: line.slice(0, colon), text: line.slice(colon + 2) }
    }),
  )
}

export function readSessions(folder: string): Session[] {
  const names = readdirSync(folder).flatMap((file) => /^(.*)\.labels\.json$/.exec(file)?.[1] ?? [])
  return names.sort().map((name) => {
    const read = (ending: string): string => readFileSync(join(folder, name + ending), 'utf8')
    const hasParty = existsSync(join(folder, `${name}.party.yml`))
    return {
      name,
      units: parseLines(read('.txt').trimEnd().split('\n')),
      party: hasParty ? parseYaml(read('.party.yml'), name, partySchema).value : emptyParty,
      labels: labelsSchema.parse(JSON.parse(read('.labels.json'))),
    }
  })
}

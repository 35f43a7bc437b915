import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import * as z from 'zod'
import { parseYaml } from '../../src/main/encoding/yaml'
import { defaultOverlay } from '../../src/main/modules/dnd/catalog/books'
import { composeCatalog, type EffectiveCatalog } from '../../src/main/modules/dnd/catalog/compose'
import { RULESET } from '../../src/shared/contracts/overlay'
import { emptyParty, type Party, partySchema } from '../../src/shared/contracts/party'
import type { Unit } from '../../src/shared/contracts/source'

export const LABELS = fileURLToPath(new URL('labels', import.meta.url))

/** Strict, so that nothing but pointers can be in a label. */
export const labelsFileSchema = z.strictObject({
  source: z.union([
    z.strictObject({ episode: z.string() }),
    z.strictObject({ repo: z.string(), commit: z.string(), path: z.string(), layout: z.string() }),
  ]),
  labelled_by: z.literal('model'),
  rules: z.string().nullish(),
  casts: z.array(
    z.strictObject({
      line: z.int(),
      lines: z.tuple([z.int(), z.int()]),
      spell: z.string(),
      player_line: z.int().nullable(),
      creature: z.boolean(),
      how: z.enum(['named', 'garbled', 'short', 'unnamed']),
      level: z.int().nullable(),
      doubtful: z.boolean(),
      heard_columns: z.tuple([z.int(), z.int()]).optional(),
    }),
  ),
})

type FileLabel = z.infer<typeof labelsFileSchema>['casts'][number]
export type LineLabel = Partial<FileLabel> & Pick<FileLabel, 'line' | 'lines' | 'spell' | 'how' | 'doubtful'>

const logSchema = z.object({ casts: z.array(z.object({ caster: z.string(), spell: z.string() })) })

export interface Session {
  name: string
  /** A letter, `episodes`, or `scenes`. */
  table: string
  fold: number
  units: Unit[]
  party: Party
  /** Null for an episode that has only its log. */
  labels: LineLabel[] | null
  /** What the people who watched an episode wrote down. */
  log?: z.infer<typeof logSchema>['casts']
}

/** A table is held out whole. The episodes are dealt among the folds. */
export const FOLDS = 4
const FOLD_OF_TABLE: Record<string, number> = { a: 0, b: 1, c: 2, d: 3, e: 3, f: 1, g: 2, r: 2, x: 1 }
export const HOME_TABLES = ['a', 'b', 'c', 'd', 'r', 'x']

/** The built-in pipeline's catalog, with any homebrew. */
export function catalogWith(homebrew: string[] = []): EffectiveCatalog {
  const spells = homebrew.map((name) => ({ name }))
  const composed = composeCatalog([
    ...defaultOverlay().catalogs,
    ...(spells.length > 0
      ? [{ id: 'home', ruleset: RULESET, source: { title: 'Homebrew' }, spells } as const]
      : []),
  ])
  if (!composed.ok) throw new Error(composed.problems[0]?.message)
  return composed.value
}

export function unitsOf(lines: { speaker: string | null; text: string }[]): Unit[] {
  return lines.map(({ speaker, text }, index) => ({ id: index + 1, speaker, start: null, end: null, text }))
}

/** Lines of `[00:01:02] Speaker: text`, where the time may be missing. */
export function parseLines(lines: string[]): Unit[] {
  return unitsOf(
    lines.map((line) => {
      const [, speaker = null, text = ''] = /^(?:\[[\d:]+\] )?(?:([^:]{1,60}): )?(.*)$/s.exec(line) ?? []
      return { speaker, text }
    }),
  )
}

const linesOf = (path: string): string[] => readFileSync(path, 'utf8').trimEnd().split('\n')
const jsonOf = (path: string): unknown => JSON.parse(readFileSync(path, 'utf8'))
const namesIn = (folder: string): string[] =>
  readdirSync(folder)
    .flatMap((file) => /^(.*)\.labels\.json$/.exec(file)?.[1] ?? [])
    .sort()

/** `corpus` is what build-corpus.py wrote. `episodes` holds each episode's text, log and party. */
export function readSessions(corpus: string, episodes: string): Session[] {
  const labelled = new Map(
    namesIn(LABELS).map((name) => [
      name,
      labelsFileSchema.parse(jsonOf(join(LABELS, `${name}.labels.json`))),
    ]),
  )
  const tables = [...labelled].flatMap(([name, { source, casts }]): Session[] => {
    if ('episode' in source) return []
    const [table = ''] = name.split('-')
    const lines = linesOf(join(corpus, table, `${name}.txt`))
    const units =
      source.layout === 'prose' ? unitsOf(lines.map((text) => ({ speaker: null, text }))) : parseLines(lines)
    return [{ name, table, fold: FOLD_OF_TABLE[table] ?? 0, units, party: emptyParty, labels: casts }]
  })
  const shows = namesIn(episodes).map((name, index): Session => {
    const path = join(episodes, name)
    return {
      name,
      table: 'episodes',
      fold: index % FOLDS,
      units: parseLines(linesOf(`${path}.txt`)),
      party: parseYaml(readFileSync(`${path}.party.yml`, 'utf8'), name, partySchema).value,
      labels: labelled.get(name)?.casts ?? null,
      log: logSchema.parse(jsonOf(`${path}.labels.json`)).casts,
    }
  })
  return [...tables, ...shows]
}

import type * as z from 'zod'
import { NotariusError } from '../../shared/contracts/errors'
import { parseJson } from '../encoding/json'
import { checkShape, describeProblem, listProblems } from '../encoding/problems'

/** A kind of JSON file that the app stores. Each names its `schema_version`, as `notarius.<name>.v<version>`. */
export interface StoredFormat<T> {
  name: string
  version: number
  schema: z.ZodType<T>
  /** In order: the first leads from version 1 to 2, and the last to today's. */
  migrations?: readonly Migration[]
}

/** Takes a file's content as one version had it, and gives it as the next has it. */
export type Migration = (content: unknown, fileName: string) => unknown

export function versionName({ name, version }: StoredFormat<unknown>): string {
  return `notarius.${name}.v${version}`
}

/** An older version is migrated in memory. The file changes only when something is next saved to it. */
export function parseStored<T>(text: string, fileName: string, format: StoredFormat<T>): T {
  const content = parseJson(text, fileName)
  const stated = (content as { schema_version?: unknown } | null)?.schema_version
  const [, name, number] =
    /^notarius\.(.+)\.v([1-9]\d*)$/.exec(typeof stated === 'string' ? stated : '') ?? []
  if (name !== format.name) {
    throw new NotariusError('damaged', `${fileName}: its schema_version isn't ${versionName(format)}.`)
  }
  if (Number(number) > format.version) {
    throw new NotariusError(
      'newer_version',
      `${fileName} is from a newer Notarius. Update Notarius to open it.`,
    )
  }
  const steps = format.migrations?.slice(Number(number) - 1) ?? []
  return storedShape(
    format.schema,
    steps.reduce((older, migrate) => migrate(older, fileName), content),
    fileName,
  )
}

export function storedShape<T>(schema: z.ZodType<T>, content: unknown, fileName: string): T {
  const checked = checkShape(schema, content)
  if (checked.ok) return checked.value
  throw new NotariusError(
    'damaged',
    listProblems(checked.problems.slice(0, 3), (problem) => describeProblem(fileName, problem)),
  )
}

/** For a file that may be missing or damaged without harm, as long as no newer Notarius wrote it. */
export async function refuseNewer(reading: Promise<unknown>): Promise<void> {
  await reading.catch((error: unknown) => {
    if (error instanceof NotariusError && error.code === 'newer_version') throw error
  })
}

import type * as z from 'zod'
import { NotariusError } from '../../shared/errors'
import { parseJson } from '../encoding/json'
import { checkShape, describeProblem, listProblems } from '../encoding/problems'

/** A kind of JSON file that the app stores. Each names its `schema_version`, as `notarius.<name>.v<version>`. */
export interface StoredFormat<T> {
  name: string
  version: number
  schema: z.ZodType<T>
}

export function versionName({ name, version }: StoredFormat<unknown>): string {
  return `notarius.${name}.v${version}`
}

export function parseStored<T>(text: string, fileName: string, format: StoredFormat<T>): T {
  const content = parseJson(text, fileName)
  const stated = (content as { schema_version?: unknown } | null)?.schema_version
  if (stated !== versionName(format)) {
    const [, name, version] = /^notarius\.(.+)\.v(\d+)$/.exec(typeof stated === 'string' ? stated : '') ?? []
    throw name === format.name && Number(version) > format.version
      ? new NotariusError(
          'newer_version',
          `${fileName} is from a newer Notarius. Update Notarius to open it.`,
        )
      : new NotariusError('damaged', `${fileName}: its schema_version isn't ${versionName(format)}.`)
  }
  const checked = checkShape(format.schema, content)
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

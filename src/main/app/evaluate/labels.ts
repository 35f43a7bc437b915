import { readdir } from 'node:fs/promises'
import { join, parse } from 'node:path'
import * as z from 'zod'
import { NotariusError } from '../../../shared/contracts/errors'
import { limits } from '../../../shared/contracts/limits'
import { compareText } from '../../../shared/text/names'
import { parseJson } from '../../encoding/json'
import { checkShape, describeProblem, listProblems } from '../../encoding/problems'
import { fileError } from '../../storage/file-errors'
import { readLimited } from '../../storage/read'

const characterLabels = z.object({
  scope: z.literal('characters'),
  casts: z.array(z.object({ caster: z.string(), spell: z.string() })),
})

const lineLabels = z.object({
  scope: z.undefined().optional(),
  casts: z.array(
    z.object({
      spell: z.string(),
      caster: z.string().nullish(),
      lines: z.tuple([z.int(), z.int()], { error: 'expected [first line, last line]' }),
      doubtful: z.boolean().optional(),
    }),
  ),
})

/** A log of who cast what, with no lines; or each cast with the lines on which it happens. */
const labelsSchema = z.discriminatedUnion('scope', [characterLabels, lineLabels], {
  error: 'expected "characters", or no scope where each cast has its lines',
})
export type Labels = z.infer<typeof labelsSchema>

export interface LabelledFile {
  name: string
  transcript: string
  /** The path of its own party file, if it has one. */
  party: string | null
  labels: Labels
}

const LABELS_ENDING = '.labels.json'

/** Reads every file's labels first, so that a bad one is found before a model is asked anything. */
export async function labelledFilesIn(folder: string): Promise<LabelledFile[]> {
  const entries = await readdir(folder).catch((error: unknown) => {
    throw fileError('read', folder, error)
  })
  const files: LabelledFile[] = []
  for (const entry of entries.filter((each) => each.endsWith(LABELS_ENDING)).sort(compareText)) {
    const name = entry.slice(0, -LABELS_ENDING.length)
    const party = `${name}.party.yml`
    const beside = entries.filter((each) => each !== party && parse(each).name === name)
    const transcript = beside.find((each) => each === `${name}.txt`) ?? beside[0]
    if (transcript === undefined) {
      throw new NotariusError(
        'bad_labels',
        `${join(folder, entry)} has no transcript. Put ${name}.txt beside it.`,
      )
    }
    files.push({
      name,
      transcript: join(folder, transcript),
      party: entries.includes(party) ? join(folder, party) : null,
      labels: await readLabels(join(folder, entry)),
    })
  }
  if (files.length > 0) return files
  throw new NotariusError(
    'bad_labels',
    `${folder} has no labelled transcript: each X.txt needs an X${LABELS_ENDING} beside it.`,
  )
}

async function readLabels(path: string): Promise<Labels> {
  const bytes = await readLimited(path, limits.referenceBytes, 'labels')
  const labels = checkShape(labelsSchema, parseJson(bytes.toString(), path))
  if (labels.ok) return labels.value
  throw new NotariusError(
    'bad_labels',
    listProblems(labels.problems, (problem) => describeProblem(path, problem)),
  )
}

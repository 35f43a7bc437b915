import { execFileSync } from 'node:child_process'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { Forest, Tree } from '../../src/main/modules/dnd/extract/rules/score/trees'
import { FOLDS } from './corpus'

/** One candidate, as a stage of the scorer learns from it. */
export interface Row {
  features: Iterable<[name: string, value: number]>[]
  targets: boolean[]
  weight: number
  fold: number
}

/** Each gives one model for each fold, fitted without it, and then one fitted to every row. */
export function fitLogistic(rows: Row[], names: string[], folder: string): Record<string, number[]>[] {
  // Weights this small move no score, and are most of the file.
  const matters = (pair: number[]): boolean => pair.some((weight) => Math.abs(weight) >= 0.05)
  return fit<number[][]>('logistic', rows, names, folder).map((pairs) =>
    Object.fromEntries(pairs.flatMap((pair, column) => (matters(pair) ? [[names[column], pair]] : []))),
  )
}

export function fitTrees(rows: Row[], folder: string): Forest[] {
  const all = new Set<string>()
  for (const { features } of rows) for (const part of features) for (const [name] of part) all.add(name)
  const names = [...all].sort()
  return fit<Tree[]>('trees', rows, names, folder).map((trees) => {
    const measures: string[] = []
    const renumbered = (tree: Tree): Tree => {
      if (typeof tree === 'number') return tree
      const [column, threshold, atMost, more] = tree
      const name = names[column] ?? ''
      if (!measures.includes(name)) measures.push(name)
      return [measures.indexOf(name), threshold, renumbered(atMost), renumbered(more)]
    }
    return { measures, trees: trees.map(renumbered) }
  })
}

function fit<Model>(method: string, rows: Row[], names: string[], folder: string): Model[] {
  const columnOf = new Map(names.map((name, column) => [name, column]))
  const [values, columns, starts]: [number[], number[], number[]] = [[], [], [0]]
  for (const { features } of rows) {
    for (const part of features) {
      for (const [name, value] of part) {
        const column = columnOf.get(name)
        if (column === undefined) continue
        columns.push(column)
        values.push(value)
      }
    }
    starts.push(columns.length)
  }
  const task = {
    names,
    width: names.length,
    foldCount: FOLDS,
    folds: rows.map(({ fold }) => fold),
    weights: rows.map(({ weight }) => weight),
    targets: rows[0]?.targets.map((_, index) => rows.map(({ targets }) => Number(targets[index]))),
  }
  mkdirSync(folder, { recursive: true })
  writeFileSync(join(folder, 'task.json'), JSON.stringify(task))
  writeFileSync(join(folder, 'values'), Float64Array.from(values))
  writeFileSync(join(folder, 'columns'), Int32Array.from(columns))
  writeFileSync(join(folder, 'starts'), Int32Array.from(starts))
  const script = fileURLToPath(new URL('fit.py', import.meta.url))
  execFileSync(process.env.PYTHON ?? 'python3', [script, method, folder], { stdio: 'inherit' })
  return JSON.parse(readFileSync(join(folder, 'models.json'), 'utf8')) as Model[]
}

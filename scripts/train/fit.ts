import { oddsOf } from '../../src/main/modules/dnd/extract/rules/chances'
import type { Example } from './examples'
import { seeded, shuffled } from './random'

const PASSES = 8
const BATCH = 100
const RATE = 0.2
/** How likely a log is to hold one cast more than was named, or one fewer. */
const UNNAMED = 0.06
const UNLOGGED = 0.03
const LEAST_WEIGHT = 0.01

/** How hard a feature's weight is held to zero. The more features a family has, the less each is trusted. */
function shrinkageOf(feature: string): number {
  if (/^(repeat|first|bias|verb:|mood:|subject:|voice:|everyday:|form|inflection)/.test(feature)) return 4
  if (/^(lead|tail|reply)=/.test(feature)) return 120
  if (feature.includes(' cue:')) return 70
  return feature.includes('=') ? 20 : 12
}

/** Maximises the likelihood of each thread's count of casts, over every choice of which mentions they were. */
export function fit(examples: Example[], names: string[]): Record<string, number> {
  const weights = new Float64Array(names.length)
  const average = new Float64Array(names.length)
  const squares = new Float64Array(names.length).fill(1)
  const gradient = new Float64Array(names.length)
  const decay = Float64Array.from(names, (name) => (shrinkageOf(name) * BATCH) / examples.length)
  const random = seeded('fit')
  let averaged = 0
  for (let pass = 0; pass < PASSES; pass++) {
    const order = shuffled(examples, random)
    for (let from = 0; from < order.length; from += BATCH) {
      gradient.fill(0)
      for (const example of order.slice(from, from + BATCH)) addGradient(example, weights, gradient)
      const late = pass >= PASSES / 2
      if (late) averaged++
      for (let n = 0; n < weights.length; n++) {
        const step = gradient[n] - decay[n] * weights[n]
        squares[n] += step * step
        weights[n] += (RATE * step) / Math.sqrt(squares[n])
        if (late) average[n] += weights[n]
      }
    }
  }
  const learnt = names.map((name, n) => [name, Math.round((average[n] / averaged) * 100) / 100] as const)
  return Object.fromEntries(
    learnt.filter(([, weight]) => Math.abs(weight) > LEAST_WEIGHT).sort(([a], [b]) => (a < b ? -1 : 1)),
  )
}

function addGradient(
  { mentions, casts, exact }: Example,
  weights: Float64Array,
  gradient: Float64Array,
): void {
  const sum = (features: Int32Array): number => {
    let total = 0
    for (let n = 0; n < features.length; n++) total += weights[features[n]]
    return total
  }
  const odds = mentions.map(({ own, steps }) => {
    const score = sum(own)
    return steps.map((step) => oddsOf(score + sum(step)))
  })
  const [unnamed, unlogged] = exact ? [1e-4, 1e-4] : [UNNAMED, UNLOGGED]
  const fitOf = (count: number): number =>
    count < casts ? unnamed ** (casts - count) : unlogged ** (count - casts)
  const given = stepShares(odds, Math.min(mentions.length, casts + 3), fitOf)
  const free = stepShares(odds, 0, () => 1)
  mentions.forEach(({ own, steps }, later) => {
    let total = 0
    steps.forEach((step, from) => {
      const difference = given[later][from] - free[later][from]
      total += difference
      for (let n = 0; n < step.length; n++) gradient[step[n]] += difference
    })
    for (let n = 0; n < own.length; n++) gradient[own[n]] += total
  })
}

/** Each step's share of all choices, when a choice is also weighed by its count of casts. Counts stop at `most`. */
function stepShares(odds: number[][], most: number, fitOf: (count: number) => number): number[][] {
  const counts = Array.from({ length: most + 1 }, (_, count) => count)
  const next = (count: number): number => Math.min(most, count + 1)
  const reaching = [counts.map((count) => (count === 0 ? 1 : 0))] as number[][]
  for (const row of odds) {
    const reached = counts.map(() => 0)
    for (let from = 0; from < row.length; from++) {
      for (let count = 0; count <= most; count++) reached[next(count)] += reaching[from][count] * row[from]
    }
    reaching.push(reached)
  }
  const fits = counts.map(fitOf)
  const leaving = reaching.map(() => [...fits])
  const shares = odds.map((row) => row.map(() => 0))
  for (let later = odds.length - 1; later >= 0; later--) {
    for (let from = 0; from <= later; from++) {
      for (let count = 0; count <= most; count++) {
        const onward = odds[later][from] * leaving[later + 1][next(count)]
        leaving[from][count] += onward
        shares[later][from] += reaching[from][count] * onward
      }
    }
  }
  return shares.map((row) => row.map((share) => share / leaving[0][0]))
}

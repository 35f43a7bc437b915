// Measures the proposed mishearings against the lists that a table's owner keeps, each campaign with weights
// that were learnt on the others. With --write, it also learns from all of them and stores the weights.
import { writeFileSync } from 'node:fs'
import { sumBy } from 'es-toolkit'
import { suggestionsOf, surveyCampaign } from '../../src/main/glossary/suggest'
import { describeCandidates, type MishearingFeatures } from '../../src/main/glossary/suggest/features'
import { keyOf } from '../../src/main/glossary/words'
import { isListed, readAnswerKeys } from './answer-keys'

const WEIGHTS = new URL('../../src/main/glossary/suggest/weights.data.json', import.meta.url)
const PASSES = 150
const RATE = 0.3
const SHRINKAGE = 0.15
const TOP = 50

const [folder, flag] = process.argv.slice(2)
if (!folder) {
  console.error('Usage: npm run measure:mishearings -- FOLDER [--write]')
  process.exit(2)
}

/** Logistic regression with an L2 penalty, by coordinate descent on centred features. */
function fit(examples: { features: MishearingFeatures; isRight: boolean }[]): Record<string, number> {
  const names = Object.keys(examples[0]?.features ?? {})
  const means = names.map((name) =>
    name === 'bias'
      ? 0
      : sumBy(
          examples.filter(({ isRight }) => isRight),
          ({ features }) => features[name] ?? 0,
        ) / examples.filter(({ isRight }) => isRight).length,
  )
  const columns = names.map((name, n) =>
    Float64Array.from(examples, ({ features }) => (features[name] ?? 0) - (means[n] ?? 0)),
  )
  const weights = names.map(() => 0)
  const sums = new Float64Array(examples.length)
  for (let pass = 0; pass < PASSES; pass++) {
    columns.forEach((column, n) => {
      let [slope, curve] = [SHRINKAGE * (weights[n] ?? 0), SHRINKAGE]
      column.forEach((value, i) => {
        const chance = 1 / (1 + Math.exp(-(sums[i] ?? 0)))
        slope += (chance - Number(examples[i]?.isRight)) * value
        curve += chance * (1 - chance) * value * value
      })
      const step = Math.max(-RATE, Math.min(RATE, -slope / curve))
      weights[n] = (weights[n] ?? 0) + step
      column.forEach((value, i) => (sums[i] = (sums[i] ?? 0) + step * value))
    })
  }
  const offset = sumBy([...weights.keys()], (n) => (weights[n] ?? 0) * (means[n] ?? 0))
  return Object.fromEntries(
    names.map((name, n) => [name, Number(((weights[n] ?? 0) - (name === 'bias' ? offset : 0)).toFixed(2))]),
  )
}

const campaigns = await Promise.all(
  (await readAnswerKeys(folder)).map(async (key) => {
    const survey = await surveyCampaign({
      glossary: { terms: key.terms, dismissed: [] },
      transcripts: key.transcripts,
    })
    const describe = describeCandidates(survey.candidates, survey.speech, survey.english)
    const examples = survey.candidates.map((each) => ({
      features: describe(each),
      isRight: isListed(key, each.phrase.written, each.sought.term.surface),
    }))
    return { key, survey, examples }
  }),
)

const rows = campaigns.map(({ key, survey }, at) => {
  const weights = fit(campaigns.toSpliced(at, 1).flatMap(({ examples }) => examples))
  const { mishearings } = suggestionsOf(survey, [], weights)
  const text = ` ${key.transcripts.flatMap((units) => units.map((unit) => keyOf(unit.text.replace(/['’]s\b/g, '')))).join(' | ')} `
  const rightSpellings = new Set(key.terms.map(({ surface }) => keyOf(surface)))
  const said = [...key.rightOf.keys()].filter(
    (wrong) => text.includes(` ${wrong} `) && !rightSpellings.has(wrong),
  )
  const isHit = ({ heard, term }: (typeof mishearings)[number]): boolean => isListed(key, heard, term)
  const found = new Set(mishearings.filter(isHit).map(({ heard }) => keyOf(heard)))
  const recurring = said.filter((wrong) => text.split(` ${wrong} `).length > 3)
  return {
    transcripts: key.transcripts.length,
    'listed and said': said.length,
    found: said.filter((wrong) => found.has(wrong)).length,
    'said 3 times or more': recurring.length,
    'of those, found': recurring.filter((wrong) => found.has(wrong)).length,
    proposals: mishearings.length,
    [`listed among the first ${TOP}`]: mishearings.slice(0, TOP).filter(isHit).length,
  }
})
console.table(rows)
if (flag === '--write')
  writeFileSync(WEIGHTS, `${JSON.stringify(fit(campaigns.flatMap(({ examples }) => examples)), null, 2)}\n`)

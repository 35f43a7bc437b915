// Measures the proposed mishearings against the lists that a table's owner keeps, each campaign with weights
// that were learnt on the others. With --write, it also learns from all of them and stores the weights.
import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { phraseKey } from '../../src/shared/text/words'
import { suggestionsOf, surveyCampaign } from '../../src/main/glossary/suggest'
import { describeCandidates, type MishearingFeatures } from '../../src/main/glossary/suggest/features'
import { isListed, readAnswerKeys } from './answer-keys'

const WEIGHTS = new URL('../../src/main/glossary/suggest/weights.data.json', import.meta.url)
const TOP = 50

const [folder, flag] = process.argv.slice(2)
if (!folder) {
  console.error('Usage: npm run measure:mishearings -- FOLDER [--write]')
  process.exit(2)
}

/** Logistic regression with an L2 penalty, by scikit-learn. */
function fit(examples: { features: MishearingFeatures; isRight: boolean }[]): Record<string, number> {
  const script = fileURLToPath(new URL('fit.py', import.meta.url))
  const weights = execFileSync(process.env.PYTHON ?? 'python3', [script], { input: JSON.stringify(examples) })
  return JSON.parse(weights.toString()) as Record<string, number>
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
  const text = ` ${key.transcripts.flatMap((units) => units.map((unit) => phraseKey(unit.text.replace(/['’]s\b/g, '')))).join(' | ')} `
  const rightSpellings = new Set(key.terms.map(({ surface }) => phraseKey(surface)))
  const said = [...key.rightOf.keys()].filter(
    (wrong) => text.includes(` ${wrong} `) && !rightSpellings.has(wrong),
  )
  const isHit = ({ heard, term }: (typeof mishearings)[number]): boolean => isListed(key, heard, term)
  const found = new Set(mishearings.filter(isHit).map(({ heard }) => phraseKey(heard)))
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

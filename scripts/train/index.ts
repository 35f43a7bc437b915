// Learns the offline extractor's weights, and prints its accuracy on sessions that each fit didn't see.
// The folder holds episodes/, windows/ and spells.json, as docs/accuracy.md describes.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { calibrationOf, figuresOf } from '../../src/main/app/evaluate/score'
import { vocabularyOf } from '../../src/main/modules/dnd/extract/rules/vocabulary'
import type { Weights } from '../../src/main/modules/dnd/extract/rules/weigh'
import { calibrate, UNCALIBRATED } from './calibrate'
import { commonWordsOf } from './common-words'
import { type Condition, conditions } from './conditions'
import { readCatalog, readSessions, type Session } from './corpus'
import { FeatureTable, loggedExamples } from './examples'
import { fit } from './fit'
import { measure, type Measurement } from './measure'
import { sceneExamples } from './scenes'

const FOLDS = 5
const WEIGHTS = new URL('../../src/main/modules/dnd/extract/rules/weights.data.json', import.meta.url)

const [folder] = process.argv.slice(2)
if (!folder) {
  console.error('Usage: npm run train -- FOLDER')
  process.exit(2)
}

const episodes = readSessions(join(folder, 'episodes'))
const windows = readSessions(join(folder, 'windows'))
const catalog = readCatalog(join(folder, 'spells.json'))
const commonWords = commonWordsOf(episodes)
const common_words = commonWords.join(' ')
const learner = {
  catalog,
  vocabulary: vocabularyOf(catalog, common_words),
  table: new FeatureTable(new Set(commonWords)),
}
const scenes = sceneExamples(learner, episodes)
// The original counts twice, since its three copies each hold less.
const learntFrom: Condition[] = ['written', ...conditions]
const examples = new Map(
  episodes.map((each) => [each, learntFrom.flatMap((how) => loggedExamples(each, how, learner))]),
)

function train(sessions: Session[]): Weights {
  const seen = [...scenes, ...sessions.flatMap((session) => examples.get(session) ?? [])]
  return { calibration: UNCALIBRATED, common_words, features: fit(seen, learner.table.names) }
}

function row(measurements: Measurement[]): Record<string, number> {
  const { precision, recall, f1, recall_with_suggestions } = figuresOf(
    measurements.flatMap(({ outcomes }) => outcomes),
  )
  const counts = measurements.map(({ suggestions }) => suggestions)
  const mean = Math.round(counts.reduce((sum, count) => sum + count) / counts.length)
  return { precision, recall, f1, recall_with_suggestions, mean_suggestions: mean, most: Math.max(...counts) }
}

// A window is named after its episode, and is held out with it.
const foldOf = ({ name }: Session): number =>
  Math.max(
    0,
    episodes.findIndex((each) => name.startsWith(each.name)),
  ) % FOLDS
const models = Array.from({ length: FOLDS }, (_, fold) =>
  train(episodes.filter((each) => foldOf(each) !== fold)),
)
const heldOut = (sessions: Session[], how: Condition): Measurement[] =>
  sessions.map((session) => measure(session, how, learner, models[foldOf(session)]))

const uncalibrated = heldOut(episodes, 'written')
const calibrateWithout = (fold: number): Weights['calibration'] =>
  calibrate(uncalibrated.filter((_, n) => n % FOLDS !== fold).flatMap(({ outcomes }) => outcomes))
models.forEach((model, fold) => (model.calibration = calibrateWithout(fold)))

const rows: Record<string, Record<string, number>> = {}
for (const how of conditions) rows[`episodes, ${how}`] = row(heldOut(episodes, how))
for (const how of conditions) rows[`windows, ${how}`] = row(heldOut(windows, how))

// An episode's name begins with its campaign, as in C1E001.
const campaignOf = ({ name }: Session): string => name.split('E')[0]
const campaigns = new Set(episodes.map(campaignOf))
for (const campaign of campaigns.size > 1 ? campaigns : []) {
  const model = train(episodes.filter((each) => campaignOf(each) !== campaign))
  const unseen = episodes.filter((each) => campaignOf(each) === campaign)
  rows[`${campaign}, fitted to the rest`] = row(
    unseen.map((each) => measure(each, 'written', learner, model)),
  )
}

const weights = { ...train(episodes), calibration: calibrateWithout(-1) }
rows['not held out: the final fit'] = row(episodes.map((each) => measure(each, 'written', learner, weights)))
writeFileSync(WEIGHTS, `${JSON.stringify(weights, null, 1)}\n`)
console.table(rows)
console.table(calibrationOf(heldOut(episodes, 'written').flatMap(({ outcomes }) => outcomes)))

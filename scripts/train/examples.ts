import type { EffectiveCatalog } from '../../src/main/modules/dnd/catalog'
import { type Candidate, type Survey, surveyOf } from '../../src/main/modules/dnd/extract/rules/candidates'
import type { SpellLexicon } from '../../src/main/modules/dnd/extract/rules/candidates/vocabulary'
import { asWritten, type Copy, recognised, STYLES } from './copies'
import type { LineLabel, Session } from './corpus'
import { drawn, seeded } from './random'
import { inventedName, renamed } from './renaming'

/** One copy of a session, with its candidates set against its labels. */
export interface Example {
  session: Session
  survey: Survey
  labels: LineLabel[]
  weight: number
  /** A candidate's line in the session. */
  lineOf(candidate: Candidate): number
}

export interface Learner {
  catalog: EffectiveCatalog
  vocabulary: SpellLexicon
  garble(name: string, random: () => number): string
}

/** The small home tables count more, so that table a and the episodes don't set the style. */
const WEIGHTS: Record<string, number> = { b: 2, c: 2, d: 2, r: 2, x: 2, episodes: 0.8, scenes: 0.5 }
const COPY_WEIGHT = 0.4
/** Of a copy's spells: how many are garbled, become homebrew that no catalog has, or lose their facts. */
const SHARES = { garbled: 0.3, unknown: 0.05, factless: 0.15 }
const LINE_SLACK = 2

/** The session as it was written, and as two other recognisers might have written it. */
export function examplesOf(session: Session, { catalog, vocabulary, garble }: Learner): Example[] {
  if (!session.labels) return []
  const random = seeded(session.name)
  const weight = WEIGHTS[session.table] ?? 1
  const example = (copy: Copy, known: SpellLexicon, labels: LineLabel[], share: number): Example => {
    const survey = surveyOf(copy.units, known, copy.party)
    const lineOf = ({ start }: Candidate): number => copy.lines?.[start] ?? survey.stream.unit(start) + 1
    return { session, survey, labels, weight: weight * share, lineOf }
  }

  const everyday = new Set(
    vocabulary.names.names.flatMap((name) => (name.everyday && !name.nickname ? [name.spell] : [])),
  )
  const spells = [...new Set(session.labels.map((label) => label.spell))].filter(
    (spell) => !everyday.has(spell),
  )
  const forgetful: SpellLexicon = {
    ...vocabulary,
    facts: (spell) => (seeded(session.name + spell)() < SHARES.factless ? null : vocabulary.facts(spell)),
  }
  const copy = (): Example => {
    let { units } = session
    let labels = session.labels ?? []
    for (const spell of spells) {
      const fate = random()
      if (fate < SHARES.garbled) {
        units = renamed(units, spell, (written) => (random() < 0.6 ? garble(written, random) : written))
      } else if (fate < SHARES.garbled + SHARES.unknown) {
        const name = inventedName(catalog, random)
        units = renamed(units, spell, () => name)
        labels = labels.filter((label) => label.spell !== spell)
      }
    }
    return example(recognised(units, drawn(STYLES, random), random), forgetful, labels, COPY_WEIGHT)
  }
  return [example(asWritten(session), vocabulary, session.labels, 1), copy(), copy()]
}

/** How many lines a candidate lies outside a label's, or Infinity if it is of another spell. */
function linesOff({ lineOf }: Example, candidate: Candidate, { spell, lines }: LineLabel): number {
  const line = lineOf(candidate)
  return spell === candidate.name.spell ? Math.max(0, lines[0] - line, line - lines[1]) : Infinity
}

/** Nothing is learnt from a candidate that only a doubtful label covers. */
export function isDoubtful(example: Example, candidate: Candidate): boolean {
  const near = example.labels.filter((label) => linesOff(example, candidate, label) <= LINE_SLACK)
  return near.length > 0 && near.every(({ doubtful }) => doubtful)
}

export function belongsToACast(example: Example, candidate: Candidate): boolean {
  return example.labels.some((label) => !label.doubtful && linesOff(example, candidate, label) <= 1)
}

/** For each label, the one candidate that declares it: on its line if any is, and then the plainest. */
export function declarationsOf(example: Example): Set<Candidate> {
  const found = new Set<Candidate>()
  for (const label of example.labels.filter(({ doubtful }) => !doubtful)) {
    const cost = (candidate: Candidate): number =>
      Math.min(4, Math.abs(example.lineOf(candidate) - label.line)) * 2 -
      Number(candidate.declared) -
      Number(candidate.frame.verb === 'cast') / 2 -
      (candidate.form === 'name' || candidate.form === 'misheard' ? 3 : 0) -
      Number(candidate.firm) * 1.2
    const [best] = example.survey.candidates
      .filter((candidate) => !found.has(candidate) && linesOff(example, candidate, label) <= LINE_SLACK)
      .sort((a, b) => cost(a) - cost(b))
    if (best) found.add(best)
  }
  return found
}

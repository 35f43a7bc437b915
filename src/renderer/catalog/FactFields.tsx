import { range, uniq, upperFirst } from 'es-toolkit'
import type { ReactNode } from 'react'
import {
  CASTING_TIMES,
  type HomebrewFacts,
  SPELL_SCHOOLS,
  statedFacts,
} from '../../shared/contracts/homebrew-facts'
import type { DraftSpell } from '../../shared/contracts/overlay-draft'
import { levelLabel } from '../../shared/wording/cast-words'
import css from './catalog.module.css'

const TIME_LABELS: Record<(typeof CASTING_TIMES)[number], string> = {
  action: 'Action',
  bonus: 'Bonus action',
  reaction: 'Reaction',
  longer: 'Minutes or more',
}

/** The facts that are worth a word in a list. */
export function factLabels({ level, school, time, concentration }: HomebrewFacts): string[] {
  return [
    level !== undefined && levelLabel(level),
    school,
    time && TIME_LABELS[time].toLowerCase(),
    concentration && 'concentration',
  ].flatMap((label) => label || [])
}

interface FactFieldsProps {
  spell: DraftSpell
  onChange: (facts: HomebrewFacts | undefined) => void
}

export function FactFields({ spell: { name, facts }, onChange }: FactFieldsProps): ReactNode {
  function choice<Fact extends keyof HomebrewFacts>(
    fact: Fact,
    label: string,
    values: readonly NonNullable<HomebrewFacts[Fact]>[],
    labelOf: (value: NonNullable<HomebrewFacts[Fact]>) => string,
  ): ReactNode {
    const chosen = (text: string): unknown => values.find((value) => String(value) === text)
    return (
      <select
        aria-label={`${label} of ${name}`}
        className={facts?.[fact] === undefined ? 'quiet' : undefined}
        value={String(facts?.[fact] ?? '')}
        onChange={({ target }) => onChange(statedFacts({ ...facts, [fact]: chosen(target.value) }))}
      >
        <option value="">{label}?</option>
        {values.map((value) => (
          <option key={String(value)} value={String(value)}>
            {labelOf(value)}
          </option>
        ))}
      </select>
    )
  }
  // An imported spell may have a school of its own, and the JSON tab may hold anything.
  const schools = uniq([...SPELL_SCHOOLS, ...(typeof facts?.school === 'string' ? [facts.school] : [])])
  return (
    <div className={css.facts}>
      {choice('level', 'Level', range(10), levelLabel)}
      {choice('school', 'School', schools, upperFirst)}
      {choice('time', 'Casting time', CASTING_TIMES, (time) => TIME_LABELS[time])}
      {choice('concentration', 'Concentration', [true, false], (needs) =>
        needs ? 'Concentration' : 'No concentration',
      )}
    </div>
  )
}

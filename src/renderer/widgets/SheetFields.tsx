import type { ReactNode } from 'react'
import { type CharacterSheet, CLASSES } from '../../shared/contracts/setup'
import { Select } from './Field'

const LEVELS = Array.from({ length: 20 }, (_, i) => [`${i + 1}`, `Level ${i + 1}`] as const)

/** A character's classes and level. Choosing one class offers a box for the next. */
export function SheetFields({
  sheet,
  onChange,
}: {
  sheet: CharacterSheet
  onChange: (sheet: CharacterSheet) => void
}): ReactNode {
  const { name, classes, level } = sheet
  const known = [...new Set([...CLASSES, ...classes])].map((each) => [each, each] as const)
  return (
    <div className="buttons">
      <Select
        label={`${name}’s level`}
        value={`${level ?? ''}`}
        options={[['', 'Level not known'], ...LEVELS]}
        onChange={(to) => onChange({ ...sheet, level: to === '' ? null : Number(to) })}
      />
      {[...classes, ''].map((own, i) => (
        <Select
          key={i}
          label={`${name}’s class ${i + 1}`}
          value={own}
          options={[['', own !== '' ? 'None' : i === 0 ? 'Class not known' : 'Another class…'], ...known]}
          onChange={(to) =>
            onChange({ ...sheet, classes: classes.toSpliced(i, 1, ...(to === '' ? [] : [to])) })
          }
        />
      ))}
    </div>
  )
}

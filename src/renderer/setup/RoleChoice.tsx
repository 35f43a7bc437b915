import type { ReactNode } from 'react'
import type { Role } from '../../shared/contracts/campaign'
import { openDialog } from '../app/store'
import { Select } from '../widgets/Field'
import { TextDialog } from '../widgets/TextDialog'

interface RoleChoiceProps {
  speaker: string
  role: Role | null
  characters: string[]
  onChange: (role: Role | null) => void
}

export function RoleChoice({ speaker, role, characters, onChange }: RoleChoiceProps): ReactNode {
  const play = (name: string): void => onChange({ kind: 'character', name })
  function choose(value: string): void {
    if (value === 'new')
      openDialog(
        <TextDialog
          title={`Who does ${speaker} play?`}
          label="Character’s name"
          action="Add"
          onDone={play}
        />,
      )
    else if (value.startsWith('=')) play(value.slice(1))
    else onChange(value === 'gm' ? { kind: 'game_master' } : null)
  }
  return (
    <Select
      label={`Who is ${speaker}?`}
      value={role === null ? '' : role.kind === 'game_master' ? 'gm' : `=${role.name}`}
      onChange={choose}
      options={[
        ['', 'Not known'],
        ['gm', 'The game master'],
        ...characters.map((name) => [`=${name}`, name] as const),
        ['new', 'A new character…'],
      ]}
    />
  )
}

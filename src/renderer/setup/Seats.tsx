import type { ReactNode } from 'react'
import type { EveningRole, Seat } from '../../shared/contracts/setup'
import { counted } from '../../shared/text/names'
import { Select } from '../widgets/Field'
import { useLimit } from '../widgets/use-limit'
import { RoleChoice } from './RoleChoice'
import css from './setup.module.css'

export type SessionOptions = (readonly [id: string, label: string])[]

interface SeatsProps {
  seats: Seat[]
  characters: string[]
  sessions: SessionOptions
  onChange: (seats: Seat[]) => void
}

export function Seats({ seats, characters, sessions, onChange }: SeatsProps): ReactNode {
  const { shown, more } = useLimit(seats, 20)
  const rank = (id: string | null): number => sessions.findIndex(([each]) => each === id)
  function row(seat: Seat, at: number): ReactNode {
    const { labels, roles, reason } = seat
    const speaker = labels[0] ?? ''
    const set = (changed: Seat['roles']): void =>
      onChange(
        seats.with(at, {
          ...seat,
          reason: null,
          roles: changed.toSorted((a, b) => rank(a.from) - rank(b.from)),
        }),
      )
    const latest = sessions.at(-1)?.[0] ?? null
    return (
      <tr key={speaker}>
        <td className={css.speaker}>
          <b>{speaker}</b>
          <div className="quiet" title={labels.join('\n')}>
            {counted(seat.sessions, 'session')}
            {labels.length > 1 && `, under ${labels.length} labels`}
          </div>
        </td>
        <td>
          {roles.map(({ role, from }, i) => (
            <div key={i} className={css.stretch}>
              <RoleChoice
                speaker={speaker}
                role={role}
                characters={characters}
                onChange={(to) => set(roles.with(i, { role: to, from }))}
              />
              {from !== null && (
                <>
                  from
                  <Select
                    label={`From when, for ${speaker}?`}
                    value={from}
                    options={sessions.slice(1)}
                    onChange={(to) => set(roles.with(i, { role, from: to }))}
                  />
                  <button className="link quiet" onClick={() => set(roles.toSpliced(i, 1))}>
                    Remove
                  </button>
                </>
              )}
              {i === 0 && role !== null && sessions.length > 1 && roles.at(-1)?.from !== latest && (
                <button className="link quiet" onClick={() => set([...roles, { role, from: latest }])}>
                  Add a change
                </button>
              )}
            </div>
          ))}
        </td>
        <td className={css.reason}>{reason ?? (roles[0]?.role === null && 'Couldn’t tell.')}</td>
      </tr>
    )
  }
  return (
    <>
      <table aria-label="Who plays whom">
        <tbody>{shown.map(row)}</tbody>
      </table>
      {more}
    </>
  )
}

interface EveningsProps {
  evenings: EveningRole[]
  characters: string[]
  onChange: (evenings: EveningRole[]) => void
}

export function Evenings({ evenings, characters, onChange }: EveningsProps): ReactNode {
  const { shown, more } = useLimit(evenings, 20)
  return (
    <>
      <table aria-label="For one evening">
        <tbody>
          {shown.map((evening, i) => (
            <tr key={`${evening.session.id} ${evening.label}`}>
              <td className={css.speaker}>
                <b>{evening.label}</b>
                <div className="quiet">{evening.session.label}</div>
              </td>
              <td>
                <div className={css.stretch}>
                  <RoleChoice
                    speaker={`${evening.label} in ${evening.session.label}`}
                    role={evening.role}
                    characters={characters}
                    onChange={(role) => onChange(evenings.with(i, { ...evening, role, reason: null }))}
                  />
                </div>
              </td>
              <td className={css.reason}>{evening.reason}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </>
  )
}

import { uniq } from 'es-toolkit'
import type { ReactNode } from 'react'
import type { PartyEdit, Roster } from '../../shared/contracts/people'
import { offerUndo } from '../app/history'
import { attempt, change, go, openDialog } from '../app/store'
import { useAnswer } from '../app/use-answer'
import { CasterName } from '../widgets/CasterName'
import { Menu } from '../widgets/Menu'
import { Page, Scroll } from '../widgets/Page'
import { Picker } from '../widgets/Picker'
import { Answered } from '../widgets/States'
import { TextDialog } from '../widgets/TextDialog'
import { useLimit } from '../widgets/use-limit'
import { SheetDialog } from './SheetDialog'
import { Unnamed } from './Unnamed'

type Member = Roster[number]

function askToAdd(member: Member['kind']): void {
  openDialog(
    <TextDialog
      title={`New ${member}`}
      label="Name"
      action="Add"
      onSubmit={(name) => change('party.edit', { kind: 'add', member, name })}
    />,
  )
}

const edit = async (changes: PartyEdit): Promise<void> => offerUndo(await change('party.edit', changes))

function actionsOn(
  { name, kind, aliases, former_names, sheet }: Member,
  roster: Roster,
): { label: string; run: () => void }[] {
  const renameTo = (to: string): Promise<void> => edit({ kind: 'rename', from: name, to })
  const mergeInto = (to: string): Promise<void> => edit({ kind: 'rename', from: name, to, merge: true })
  const item = (label: string, changes: PartyEdit): { label: string; run: () => void } => ({
    label,
    run: attempt(() => edit(changes)),
  })
  const member = kind === 'creature' ? 'character' : 'creature'
  const others = roster
    .filter((other) => other.name !== name)
    .map((other) => ({ value: other.name, label: other.name, detail: other.kind }))
  return [
    {
      label: 'Rename…',
      run: () =>
        openDialog(
          <TextDialog
            title={`Rename ${name}`}
            label="Name"
            hint="The old name stays as an alias, so every cast follows."
            initial={name}
            action="Rename"
            onSubmit={renameTo}
          />,
        ),
    },
    {
      label: 'Merge into…',
      run: () =>
        openDialog(
          <Picker
            title={`Who is ${name} really?`}
            hint={`${name} becomes an alias of the one that you choose.`}
            options={others}
            onPick={mergeInto}
          />,
        ),
    },
    ...(sheet
      ? [
          {
            label: 'Classes, level and spells…',
            run: () =>
              openDialog(
                <SheetDialog initial={sheet} onSave={(to) => edit({ kind: 'describe', sheet: to })} />,
              ),
          },
        ]
      : []),
    item(`Make a ${member}`, { kind: 'add', member, name }),
    ...uniq([...former_names, ...aliases]).map((alias) =>
      item(`Take “${alias}” apart, as someone else`, { kind: 'separate', name, alias }),
    ),
    ...aliases.map((alias) => item(`Forget the alias “${alias}”`, { kind: 'forget_alias', name, alias })),
    item('Delete', { kind: 'delete', name }),
  ]
}

export function PeopleScreen(): ReactNode {
  return (
    <Page
      title="People"
      actions={
        <>
          <span className="grow" />
          <button onClick={() => go({ kind: 'setup' })}>Set up the table</button>
          <button onClick={() => askToAdd('creature')}>Add a creature…</button>
          <button className="primary" onClick={() => askToAdd('character')}>
            Add a character…
          </button>
        </>
      }
    >
      <Answered answer={useAnswer('party.roster', undefined)}>
        {(roster) => (
          <Scroll label="People">
            <div className="stack loose narrow">
              <Members
                roster={roster}
                kind="character"
                title="Characters"
                empty="None yet. Open a session and say who is who, or add one here."
              />
              <Unnamed />
              <Members
                roster={roster}
                kind="creature"
                title="Creatures"
                empty="No creature has cast a spell yet."
              />
            </div>
          </Scroll>
        )}
      </Answered>
    </Page>
  )
}

function Members({
  roster,
  kind,
  title,
  empty,
}: {
  roster: Roster
  kind: Member['kind']
  title: string
  empty: string
}): ReactNode {
  const { shown, more } = useLimit(
    roster.filter((member) => member.kind === kind),
    30,
  )
  return (
    <section className="stack" aria-label={title}>
      <h2>{title}</h2>
      {shown.length === 0 ? (
        <p className="quiet">{empty}</p>
      ) : (
        <table>
          <thead>
            <tr>
              <th>Name</th>
              {kind === 'character' && <th>Played by</th>}
              <th>Also called</th>
              <th>Casts</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {shown.map((member) => (
              <tr key={member.name}>
                <td>
                  <CasterName caster={member} />
                </td>
                {kind === 'character' && <td>{member.speakers.join(', ')}</td>}
                <td>{member.aliases.join(', ')}</td>
                <td>{member.casts}</td>
                <td className="end">
                  <Menu label="Change" items={actionsOn(member, roster)} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {more}
    </section>
  )
}

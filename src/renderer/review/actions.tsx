import { levelLabel } from '../../shared/cast-words'
import type { OutputOf } from '../../shared/ipc'
import { counted } from '../../shared/names'
import type { CastRow, ReviewAction } from '../../shared/review'
import { attempt, change, openDialog, toast, useApp } from '../app/store'
import { Picker, type PickerOption } from '../widgets/Picker'
import { TextDialog } from '../widgets/TextDialog'
import { type Reviewer, selectedRange } from './review-store'

type Changes = Extract<ReviewAction, { kind: 'edit' }>['changes']
export type SpellNames = OutputOf<'spells.names'>

function subject(rows: CastRow[]): string {
  return rows.length === 1 ? (rows[0]?.spell ?? '') : counted(rows.length, 'cast')
}

export function edit(reviewer: Reviewer, changes: Changes, rows: CastRow[] = reviewer.targets): void {
  reviewer.act({ kind: 'edit', ids: rows.map(({ id }) => id), changes })
}

/** The spells that the text names come first, then those of this session. */
function pickSpell(
  reviewer: Reviewer,
  names: SpellNames,
  title: string,
  text: string,
  onPick: (spell: string) => void,
): void {
  const said = text.toLowerCase()
  const inSession = new Set(reviewer.state.view?.rows.map(({ spell }) => spell))
  const likelihood = ({ name, aliases }: SpellNames[number]): number =>
    Math.max(
      ...[name, ...aliases].map((form) =>
        said.includes(form.toLowerCase()) ? 1 + form.length : Number(inSession.has(name)),
      ),
    )
  const options = names
    .map((spell) => ({
      value: spell.name,
      label: spell.name,
      detail: spell.aliases.join(', '),
      rank: likelihood(spell),
    }))
    .sort((a, b) => b.rank - a.rank)
  openDialog(
    <Picker
      title={title}
      options={options}
      others={(typed) => [{ value: typed, label: typed, detail: 'not in the catalog' }]}
      onPick={onPick}
    />,
  )
}

export function askSpell(reviewer: Reviewer, names: SpellNames): void {
  const rows = reviewer.targets
  if (rows.length === 0) return
  pickSpell(reviewer, names, `Change ${subject(rows)} to which spell?`, '', (spell) =>
    edit(reviewer, { spell }, rows),
  )
}

export function askMissedCast(reviewer: Reviewer, names: SpellNames, text: string): void {
  const { lines } = reviewer.state
  if (!lines) return
  const range = selectedRange(lines)
  pickSpell(reviewer, names, 'Which spell was cast here?', text, (spell) =>
    reviewer.act({ kind: 'add', spell, range }),
  )
}

export function askCaster(reviewer: Reviewer): void {
  const rows = reviewer.targets
  if (rows.length === 0) return
  const characters = useApp.getState().library?.characters ?? []
  const others = reviewer.state.view?.rows.flatMap(({ caster }) => caster.name ?? []) ?? []
  const options: PickerOption<{ name: string | null; joins?: boolean }>[] = [
    ...[...new Set([...characters, ...others])].map((name) => ({ value: { name }, label: name })),
    { value: { name: null }, label: 'Unknown' },
  ]
  openDialog(
    <Picker
      title={rows.length === 1 ? `Who cast ${subject(rows)}?` : `Whose are these ${subject(rows)}?`}
      options={options}
      others={(name) => [
        { value: { name, joins: true }, label: name, detail: 'a new character' },
        { value: { name }, label: name, detail: 'a creature' },
      ]}
      onPick={({ name, joins }) => {
        if (name !== null && joins)
          attempt(() => change('party.edit', { kind: 'add', member: 'character', name }))()
        edit(reviewer, { caster: name }, rows)
      }}
    />,
  )
}

export function askLevel(reviewer: Reviewer): void {
  const rows = reviewer.targets
  if (rows.length === 0) return
  const levels = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((level) => ({ value: level, label: levelLabel(level) }))
  openDialog(
    <Picker<number | null>
      title={`Which slot did ${subject(rows)} use?`}
      options={[...levels, { value: null, label: 'Not said' }]}
      onPick={(level) => edit(reviewer, { level }, rows)}
    />,
  )
}

export function askNote(reviewer: Reviewer): void {
  const rows = reviewer.targets
  if (rows.length === 0) return
  openDialog(
    <TextDialog
      title={`A note on ${subject(rows)}`}
      label="Note"
      action="Save"
      mayBeEmpty
      maxLength={10_000}
      // Merged casts have a line for each note, and a text box drops line breaks.
      initial={rows[0]?.note?.replaceAll('\n', ' ') ?? ''}
      onSubmit={(note) => reviewer.act({ kind: 'note', ids: rows.map(({ id }) => id), note })}
    />,
  )
}

/** The marked casts, or else the current one and the cast of the same spell before it. */
export function merge(reviewer: Reviewer): void {
  const rows = reviewer.targets
  const [first] = rows
  if (!first) return
  const all = reviewer.state.view?.rows ?? []
  const earlier = all
    .slice(0, all.indexOf(first))
    .findLast((row) => row.spell === first.spell && row.status !== 'rejected')
  const together = rows.length > 1 ? rows : earlier && [earlier, first]
  if (together) reviewer.act({ kind: 'merge', ids: together.map(({ id }) => id) })
  else
    toast(
      `There is no earlier ${first.spell} to merge this into. Mark two casts with Space to merge any two.`,
    )
}

/** Suggestions stay as they are: each needs a look. */
export function acceptRest(reviewer: Reviewer): void {
  reviewer.act({
    kind: 'accept',
    ids: reviewer.open.filter(({ status }) => status === 'unreviewed').map(({ id }) => id),
  })
}

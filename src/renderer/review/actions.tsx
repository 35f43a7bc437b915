import { messageOf, toFailure } from '../../shared/contracts/errors'
import { LONGEST_MOMENT_TEXT } from '../../shared/contracts/moment-list'
import { MOMENT_LABELS } from '../../shared/contracts/moments'
import type { CastRow, ReviewAction } from '../../shared/contracts/review'
import { rangesMeet, type Unit, type UnitRange, unitsIn } from '../../shared/contracts/source'
import { counted } from '../../shared/text/names'
import { isRecorded, levelLabel, linesLabel } from '../../shared/wording/cast-words'
import { attempt, change, openDialog, report, toast, useApp } from '../app/store'
import { MomentDialog } from '../moments/MomentDialog'
import { Dialog } from '../widgets/Dialog'
import { Picker, type PickerOption } from '../widgets/Picker'
import { TextDialog } from '../widgets/TextDialog'
import { type Reviewer, selectedRange } from './review-store'
import { type SpellNames, SpellPicker } from './SpellPicker'

type Changes = Extract<ReviewAction, { kind: 'edit' }>['changes']

function subject(rows: CastRow[]): string {
  return rows.length === 1 ? (rows[0]?.spell ?? '') : counted(rows.length, 'cast')
}

function textOf(units: readonly Unit[], range: UnitRange): string {
  return unitsIn(units, range)
    .map(({ text }) => text)
    .join(' ')
}

export function edit(reviewer: Reviewer, changes: Changes, rows: CastRow[] = reviewer.targets): void {
  reviewer.act({ kind: 'edit', ids: rows.map(({ id }) => id), changes })
}

export function askSpell(reviewer: Reviewer, names: SpellNames): void {
  const rows = reviewer.targets
  const [row] = rows
  if (!row) return
  const heard = rows.length === 1 && !row.in_catalog ? row.spell : undefined
  function correct(spell: string): void {
    edit(reviewer, { spell }, rows)
    if (heard === undefined || !names.some(({ name }) => name === spell)) return
    const remember = attempt(async () => {
      await change('catalog.teach', { heard, alias_of: spell })
    })
    toast(`Should “${heard}” always stand for ${spell}?`, 'news', { label: 'Remember it', run: remember })
  }
  openDialog(
    <SpellPicker
      title={`Change ${subject(rows)} to which spell?`}
      names={names}
      rows={reviewer.state.view?.rows ?? []}
      heard={
        (heard ?? row.heard)
          ? { heard: heard ?? row.heard ?? '', caster: row.caster.name ?? undefined }
          : null
      }
      onPick={correct}
    />,
  )
}

export function askMissedCast(reviewer: Reviewer, names: SpellNames, units: readonly Unit[]): void {
  const { lines, view } = reviewer.state
  if (!lines) return
  const range = selectedRange(lines)
  function add(spell: string): void {
    reviewer.act({ kind: 'add', spell, range })
    if (
      !view?.rows.some(
        (row) =>
          isRecorded(row) && row.spell === spell && row.source_refs.some((cited) => rangesMeet(cited, range)),
      )
    )
      return
    toast(`${spell} is already on those lines, and isn't counted twice.`, 'news', {
      label: 'It was cast again',
      run: () => reviewer.act({ kind: 'add', spell, range, another: true }),
    })
  }
  const heard = lines.words.slice(0, 200).trim()
  openDialog(
    <SpellPicker
      title="Which spell was cast here?"
      names={names}
      rows={view?.rows ?? []}
      said={textOf(units, range)}
      heard={heard === '' ? null : { heard }}
      onPick={add}
    />,
  )
}

export function keepMoment(reviewer: Reviewer, units: readonly Unit[]): void {
  const { lines } = reviewer.state
  if (!lines) return toast('Select the lines of the moment first.')
  const range = selectedRange(lines)
  const said = textOf(units, range)
  const isName = lines.words.length <= 60
  openDialog(
    <MomentDialog
      title={`Keep ${linesLabel(range)} as a moment`}
      initial={{ kind: 'person', name: isName ? lines.words : '', text: '' }}
      said={(isName ? said : lines.words).slice(0, LONGEST_MOMENT_TEXT)}
      onSave={async (fields) => {
        await change('moments.act', {
          id: reviewer.id,
          action: { kind: 'add', moment: { ...fields, source_refs: [range] } },
        })
        reviewer.selectLines(null)
        toast(`Kept: ${fields.name || MOMENT_LABELS[fields.kind].one}.`)
      }}
    />,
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
        { value: { name }, label: name, detail: 'a creature' },
        { value: { name, joins: true }, label: name, detail: 'a new character' },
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
  const levels = [1, 2, 3, 4, 5, 6, 7, 8, 9]
    .filter((level) => rows.every((row) => row.spell_level !== 0 && level >= (row.spell_level ?? 1)))
    .map((level) => ({ value: level, label: levelLabel(level) }))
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
    .findLast((row) => row.spell === first.spell && isRecorded(row))
  const together = rows.length > 1 ? rows : earlier && [earlier, first]
  if (!together)
    return toast(
      `There is no earlier ${first.spell} to merge this into. Mark two casts with Space to merge any two.`,
    )
  const action = { kind: 'merge' as const, ids: together.map(({ id }) => id) }
  reviewer.act(action, (error) => {
    if (toFailure(error).code !== 'several_casters') return report(error)
    openDialog(
      <Dialog
        title="Are these one cast?"
        action="Merge"
        startsOnAction
        onSubmit={() => reviewer.act({ ...action, despite_casters: true })}
      >
        <p>{messageOf(error)} The first keeps its caster, and takes the others’ lines.</p>
      </Dialog>,
    )
  })
}

export function unmerge(reviewer: Reviewer): void {
  reviewer.act({ kind: 'unmerge', ids: reviewer.targets.map(({ id }) => id) })
}

/** Suggestions aren't accepted with the rest, because each needs to be checked. */
export function acceptRest(reviewer: Reviewer, isWanted: (row: CastRow) => boolean = () => true): void {
  reviewer.act({
    kind: 'accept',
    ids: reviewer.open.filter((row) => row.status === 'unreviewed' && isWanted(row)).map(({ id }) => id),
  })
}

import { type KeyboardEvent, type ReactNode, useCallback, useEffect, useRef, useState } from 'react'
import type { Undoable } from '../../shared/contracts/history'
import type { Settlement, SpellProposal, SpellProposals } from '../../shared/contracts/spell-proposals'
import { counted } from '../../shared/text/names'
import { unreadWarning } from '../../shared/wording/cast-words'
import { useHistory } from '../app/commands'
import { onCommandKey } from '../app/key-commands'
import { onListKey } from '../app/list-keys'
import { change, openDialog } from '../app/store'
import { inTurn } from '../app/turns'
import { useAnswer } from '../app/use-answer'
import { classes } from '../widgets/classes'
import { CommandButton } from '../widgets/CommandButton'
import { FoundLines } from '../widgets/FoundLines'
import { Scroll } from '../widgets/Page'
import { Picker } from '../widgets/Picker'
import { Answered, Notice } from '../widgets/States'
import { withTicks } from '../widgets/ticks'
import { DismissedNames } from './DismissedNames'
import css from './catalog.module.css'

/** The names that the table casts and the catalog lacks, each settled with one key. */
export function ProposedSpells(): ReactNode {
  // Reading every session is slow, so it is done again only when a dismissed name is brought back.
  const [restored, setRestored] = useState(0)
  const answer = useAnswer('catalog.propose', undefined, String(restored))
  return (
    <Answered answer={answer}>
      {(proposals) => <SpellQueue {...proposals} onRestored={() => setRestored((count) => count + 1)} />}
    </Answered>
  )
}

type SettledName = Undoable & { heard: string }

function SpellQueue({ spells, unread, onRestored }: SpellProposals & { onRestored: () => void }): ReactNode {
  const [gone, setGone] = useState<ReadonlySet<string>>(new Set())
  const [position, setPosition] = useState(0)
  const steps = useRef({ undo: new Array<SettledName>(), redo: new Array<SettledName>() })
  const pane = useRef<HTMLDivElement>(null)
  const open = spells.filter(({ heard }) => !gone.has(heard))
  const at = Math.min(position, open.length - 1)
  const current = open[at]
  useEffect(() => pane.current?.focus(), [])
  useEffect(
    () => void pane.current?.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' }),
    [current],
  )

  function settle({ heard, variants }: SpellProposal, as: Settlement['as']): void {
    setGone((now) => withTicks(now, [heard], true))
    pane.current?.focus()
    inTurn(async () => {
      try {
        const done = await change('catalog.settle', { heard, variants, as })
        steps.current = { undo: [...steps.current.undo, { ...done, heard }], redo: [] }
      } catch (error) {
        setGone((now) => withTicks(now, [heard], false))
        throw error
      }
    })
  }
  const step = useCallback((way: 'undo' | 'redo'): void => {
    pane.current?.focus()
    inTurn(async () => {
      const last = steps.current[way].pop()
      if (!last || !(await change('history.step', { way, entry: last.entry }))) return
      steps.current[way === 'undo' ? 'redo' : 'undo'].push(last)
      setGone((now) => withTicks(now, [last.heard], way === 'redo'))
    })
  }, [])
  useHistory(step)

  const actions = {
    makeSpell: () => current && settle(current, { kind: 'spell' }),
    makeAlias: () => current && settle(current, { kind: 'alias', of: current.likeliest }),
    standsFor(): void {
      if (!current) return
      pane.current?.focus()
      openDialog(
        <AliasPicker heard={current.heard} onPick={(of) => settle(current, { kind: 'alias', of })} />,
      )
    },
    notASpell: () => current && settle(current, { kind: 'nothing' }),
    undoProposal: () => step('undo'),
  }
  function onKey(event: KeyboardEvent): void {
    onListKey(event, { at, count: open.length }, setPosition)
    onCommandKey(event, actions)
  }
  const button = (command: keyof typeof actions, label?: string): ReactNode => (
    <CommandButton command={command} onClick={() => actions[command]()}>
      {label}
    </CommandButton>
  )

  return (
    <div ref={pane} className={classes('split', css.proposed)} tabIndex={-1} onKeyDown={onKey}>
      <nav className="index" aria-label="Proposed spells">
        {open.map(({ heard, count }, i) => (
          <button
            key={heard}
            className="entry"
            aria-current={i === at || undefined}
            onClick={() => setPosition(i)}
          >
            <span>{heard}</span>
            <span className="quiet">{count}</span>
          </button>
        ))}
      </nav>
      <Scroll label="Proposed spell">
        <div className="stack narrow">
          {unread.length > 0 && <Notice>{unreadWarning(unread)}</Notice>}
          <h2>{current ? `Is “${current.heard}” a spell?` : 'Nothing to propose'}</h2>
          <p className="quiet">
            {current
              ? `No catalog has it, and it is cast, used or rolled for on ${counted(current.count, 'line')}.`
              : 'A name shows here when your table casts it and no catalog has it.'}
            {current?.variants.length ? ` These spellings go with it: ${current.variants.join('; ')}.` : ''}
          </p>
          <div className="buttons">
            {current && button('makeSpell')}
            {current && button('makeAlias', `An alias of ${current.likeliest}`)}
            {current && button('standsFor')}
            {current && button('notASpell')}
            {gone.size > 0 && button('undoProposal')}
          </div>
          {current && <FoundLines key={current.heard} lines={current.lines} />}
          <DismissedNames
            onRestored={(heard) => {
              setGone((now) => withTicks(now, [heard], false))
              pane.current?.focus()
              onRestored()
            }}
          />
        </div>
      </Scroll>
    </div>
  )
}

function AliasPicker({ heard, onPick }: { heard: string; onPick: (spell: string) => void }): ReactNode {
  const likeliest = useAnswer('catalog.likeliest', { heard }, 'fixed').value ?? []
  return (
    <Picker
      title={`Which spell is “${heard}”?`}
      options={likeliest.map((name) => ({ value: name, label: name }))}
      onPick={onPick}
    />
  )
}

import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react'
import type { FoundLine } from '../../shared/contracts/archive'
import { senseSchema, TERM_KINDS, type TermKind } from '../../shared/contracts/glossary'
import type { Undoable } from '../../shared/contracts/history'
import { TERM_LABELS } from '../../shared/contracts/term-pages'
import { counted } from '../../shared/text/names'
import { onCommandKey } from '../app/key-commands'
import { onListKey } from '../app/list-keys'
import { change, openDialog } from '../app/store'
import { inTurn } from '../app/turns'
import { useAnswer } from '../app/use-answer'
import { classes } from '../widgets/classes'
import { CommandButton } from '../widgets/CommandButton'
import { FoundLines } from '../widgets/FoundLines'
import { Scroll } from '../widgets/Page'
import { Answered } from '../widgets/States'
import { withTicks } from '../widgets/ticks'
import { MisheardDialog } from './MisheardDialog'
import css from './glossary.module.css'

/** Without a `term`, it is a new name. */
interface Proposal {
  heard: string
  term?: string
  right?: string
  count: number
  examples: FoundLine[]
}

export function ProposalList({ of }: { of: 'mishearings' | 'names' }): ReactNode {
  // Asked once for each visit, since every decision changes the glossary.
  const answer = useAnswer('glossary.propose', undefined, 'fixed')
  return (
    <Answered answer={answer}>
      {({ mishearings, names }) => (
        <Queue
          all={of === 'names' ? names.map(({ name, ...rest }) => ({ heard: name, ...rest })) : mishearings}
        />
      )}
    </Answered>
  )
}

function accept({ heard, term }: Proposal, kind: TermKind): Promise<Undoable> {
  const sense = senseSchema.parse({ surface: heard, kind })
  return change(
    'glossary.edit',
    term === undefined ? { kind: 'add', sense } : { kind: 'avoid', surface: term, heard },
  )
}

function dismiss({ heard, term }: Proposal): Promise<Undoable> {
  return change('glossary.edit', { kind: 'dismiss', dismissal: { heard, term }, dismissed: true })
}

function Queue({ all }: { all: Proposal[] }): ReactNode {
  const [gone, setGone] = useState<ReadonlySet<Proposal>>(new Set())
  const [position, setPosition] = useState(0)
  const settled = useRef<(Undoable & { proposal: Proposal })[]>([])
  const pane = useRef<HTMLDivElement>(null)
  const open = all.filter((proposal) => !gone.has(proposal))
  const at = Math.min(position, open.length - 1)
  const current = open[at]
  const mark = (proposal: Proposal, isGone: boolean): void =>
    setGone((now) => withTicks(now, [proposal], isGone))
  useEffect(() => pane.current?.focus(), [])
  useEffect(
    () => void pane.current?.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' }),
    [current],
  )

  function settle(decide: (proposal: Proposal) => Promise<Undoable>): void {
    if (!current) return
    mark(current, true)
    pane.current?.focus()
    inTurn(async () => {
      try {
        settled.current.push({ proposal: current, ...(await decide(current)) })
      } catch (error) {
        mark(current, false)
        throw error
      }
    })
  }
  function undo(): void {
    inTurn(async () => {
      const last = settled.current.pop()
      if (!last) return
      await change('history.step', { way: 'undo', entry: last.entry })
      mark(last.proposal, false)
    })
  }
  function chooseName(): void {
    if (!current) return
    const onTaught = (taught: Undoable): void => {
      mark(current, true)
      settled.current.push({
        proposal: current,
        ...taught,
      })
    }
    pane.current?.focus()
    openDialog(<MisheardDialog heard={current.heard} onTaught={onTaught} />)
  }
  const acceptAs = (kind: TermKind) => (): void => settle((proposal) => accept(proposal, kind))
  const actions = {
    accept: acceptAs('other'),
    dismiss: () => settle(dismiss),
    standsFor: chooseName,
    undoProposal: undo,
    digit: (digit?: string): void => {
      const kind = TERM_KINDS[Number(digit) - 1]
      if (kind && current?.term === undefined) acceptAs(kind)()
    },
  }
  function onKey(event: KeyboardEvent): void {
    onListKey(event, { at, count: open.length }, setPosition)
    onCommandKey(event, actions)
  }
  const button = (command: keyof typeof actions): ReactNode => (
    <CommandButton command={command} onClick={() => actions[command]()} />
  )

  return (
    <div ref={pane} className={classes('split', css.proposals)} tabIndex={-1} onKeyDown={onKey}>
      <nav className="index" aria-label="Proposals">
        {open.slice(0, Math.max(80, at + 20)).map((proposal, i) => (
          <button
            key={`${proposal.heard} ${proposal.term}`}
            className="entry"
            aria-current={i === at || undefined}
            onClick={() => setPosition(i)}
          >
            <span>
              {proposal.heard} {proposal.right && <span className="quiet">→ {proposal.right}</span>}
            </span>
            <span className="quiet">{proposal.count}</span>
          </button>
        ))}
      </nav>
      <Scroll label="Proposal">
        <div className="stack narrow">
          <h2>
            {!current
              ? 'Nothing to propose'
              : current.term === undefined
                ? `Is “${current.heard}” a name?`
                : `Is “${current.heard}” ${current.term}?`}
          </h2>
          <p className="quiet">
            {current
              ? `Heard ${counted(current.count, 'time')}. ${counted(open.length, 'proposal')} left.`
              : 'Proposals come from the sessions, the glossary’s terms and the party’s names.'}
          </p>
          <div className="buttons">
            {current &&
              (current.term === undefined
                ? TERM_KINDS.map((kind, i) => (
                    <CommandButton
                      key={kind}
                      command="digit"
                      shortcut={String(i + 1)}
                      onClick={acceptAs(kind)}
                    >
                      {TERM_LABELS[kind].one}
                    </CommandButton>
                  ))
                : button('accept'))}
            {current && button('standsFor')}
            {current && button('dismiss')}
            {gone.size > 0 && button('undoProposal')}
          </div>
          {current && <FoundLines lines={current.examples} />}
        </div>
      </Scroll>
    </div>
  )
}

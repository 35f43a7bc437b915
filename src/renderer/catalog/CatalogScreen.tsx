import { type ReactNode, useCallback, useEffect, useMemo, useState } from 'react'
import { useStore } from 'zustand'
import type { Grant } from '../../shared/ipc/desktop-requests'
import { counted } from '../../shared/text/names'
import { ask } from '../app/api'
import { useHistory } from '../app/commands'
import { useDrops } from '../app/drops'
import { onRefresh } from '../app/queries'
import { attempt, openDialog } from '../app/store'
import { Page, Tabs } from '../widgets/Page'
import { Failed, Working } from '../widgets/States'
import { Books } from './Books'
import { CatalogForm } from './CatalogForm'
import { Consequences } from './Consequences'
import { DraftEditor } from './draft-store'
import { offerOf } from './ImportDialog'
import { ProposedSpells } from './ProposedSpells'
import { SpellTable } from './SpellTable'
import { classes } from '../widgets/classes'
import css from './catalog.module.css'

const tabs = [
  ['spells', 'All spells'],
  ['catalogs', 'Homebrew'],
  ['proposed', 'Heard at the table'],
  ['books', 'Rules and books'],
  ['json', 'JSON'],
] as const
type Tab = (typeof tabs)[number][0]

/** Gives Undo and Redo to the draft. Proposals are saved at once, so their tab has its own. */
function DraftHistory({ editor }: { editor: DraftEditor }): ReactNode {
  useHistory(useCallback((step) => editor.step(step), [editor]))
  return null
}

export function CatalogScreen(): ReactNode {
  const [editor] = useState(() => new DraftEditor())
  const { text, draft, check, checked, failure, undo, redo } = useStore(editor.store)
  const [chosen, setTab] = useState<Tab>('spells')
  // The form can't show text that doesn't parse as an overlay, so it is repaired in the JSON tab.
  if (text !== null && !draft && chosen !== 'json') setTab('json')
  useEffect(() => {
    editor.load()
    return onRefresh(() => editor.load())
  }, [editor])

  const homebrew = useMemo(
    () => ({
      invitation: 'Drop to import homebrew spells',
      async receive(files: Grant[]): Promise<void> {
        if (files.length === 0) return
        const read = await ask('files.readHomebrew', files)
        openDialog(await offerOf(editor, read, () => setTab('catalogs')))
      },
    }),
    [editor],
  )
  useDrops(homebrew)

  if (failure) return <Failed failure={failure} />
  if (text === null) return <Working />
  // The check lags behind the typing. Save stays enabled meanwhile, or a quick click would be lost.
  const checking = checked !== text
  const unsaved = checking || check.unsaved
  return (
    <Page
      title="Catalog"
      actions={
        <>
          <span className="quiet grow" role="status">
            {check.problems.length > 0
              ? `${counted(check.problems.length, 'problem')} to mend`
              : unsaved
                ? 'Draft, not saved yet'
                : 'Saved'}
          </span>
          <button disabled={undo.length === 0} onClick={() => editor.step('undo')}>
            Undo
          </button>
          <button disabled={redo.length === 0} onClick={() => editor.step('redo')}>
            Redo
          </button>
          <button disabled={!unsaved && !check.outdated} onClick={() => editor.discard()}>
            Discard draft
          </button>
          <button
            className="primary"
            disabled={!checking && (!unsaved || check.problems.length > 0)}
            onClick={() => editor.save()}
          >
            {check.outdated ? 'Save over it' : 'Save'}
          </button>
        </>
      }
    >
      <div className="tab-bar">
        <Tabs label="Catalog" tabs={draft ? tabs : tabs.slice(-1)} current={chosen} onChoose={setTab} />
        <button
          className="link"
          disabled={!draft}
          onClick={attempt(async () => homebrew.receive(await ask('files.pick', 'homebrew')))}
        >
          Import homebrew…
        </button>
      </div>
      {chosen === 'json' || !draft ? (
        <textarea
          className={classes('code', css.raw)}
          aria-label="The overlay as JSON"
          value={text}
          onChange={({ target }) => editor.write(target.value, 'json')}
        />
      ) : chosen === 'spells' ? (
        <SpellTable editor={editor} text={text} />
      ) : chosen === 'proposed' ? (
        <ProposedSpells />
      ) : chosen === 'books' ? (
        <Books editor={editor} draft={draft} />
      ) : (
        <CatalogForm editor={editor} draft={draft} problems={check.problems} />
      )}
      {chosen !== 'proposed' && <DraftHistory editor={editor} />}
      <Consequences
        check={check}
        withProblems={chosen !== 'catalogs' || check.problems.some(({ path }) => path.length < 3)}
      />
    </Page>
  )
}

import { type ReactNode, useState } from 'react'
import {
  type DraftCatalog,
  isBook,
  newCatalog,
  type OverlayDraft,
  OWN_CATALOG_ID,
} from '../../shared/contracts/overlay-draft'
import { openDialog } from '../app/store'
import { Field } from '../widgets/Field'
import { Scroll } from '../widgets/Page'
import { Empty } from '../widgets/States'
import { TidyInput } from '../widgets/TidyInput'
import type { DraftEditor } from './draft-store'
import { PasteDialog } from './ImportDialog'
import { Messages, type Problems, SpellRows } from './SpellRows'
import css from './catalog.module.css'

export function CatalogForm({
  editor,
  draft,
  problems,
}: {
  editor: DraftEditor
  draft: OverlayDraft
  problems: Problems
}): ReactNode {
  const { catalogs } = draft
  const [chosen, setChosen] = useState<number | null>(null)
  const position =
    chosen !== null && chosen < catalogs.length
      ? chosen
      : catalogs.findLastIndex((catalog) => !isBook(catalog))
  const catalog = catalogs[position]
  const problemsOf = (c: number): Problems => problems.filter(({ path }) => path[1] === c)

  function add(): void {
    let [id, n] = [OWN_CATALOG_ID, 1]
    while (catalogs.some((other) => other.id === id)) id = `${OWN_CATALOG_ID}-${++n}`
    editor.edit((now) => ({
      ...now,
      catalogs: [...now.catalogs, newCatalog(id, n === 1 ? 'Campaign spells' : `Campaign spells ${n}`)],
    }))
    setChosen(catalogs.length)
  }

  // Books are ticked in a tab of their own. One is listed here only while it has a problem to mend.
  const listed = [...catalogs.entries()].filter(
    ([c, each]) => !isBook(each) || c === position || problemsOf(c).length > 0,
  )
  return (
    <div className="split">
      <nav className="index" aria-label="Catalogs">
        <button className="primary" onClick={add}>
          New catalog
        </button>
        {listed.map(([c, { source, spells }]) => (
          <button
            key={c}
            className="entry"
            aria-current={c === position || undefined}
            onClick={() => setChosen(c)}
          >
            <span>{source.title || 'Untitled'}</span>
            {problemsOf(c).length > 0 ? (
              <span className="tag warning">Mend</span>
            ) : (
              <span className="quiet">{spells.length}</span>
            )}
          </button>
        ))}
      </nav>
      {catalog ? (
        <OneCatalog
          key={position}
          editor={editor}
          catalog={catalog}
          position={position}
          problems={problemsOf(position)}
          onRemoved={() => setChosen(null)}
        />
      ) : (
        <Empty title="No homebrew yet">
          <p>Start a new catalog, or drop a file here from 5etools, Foundry, Homebrewery or a spreadsheet.</p>
        </Empty>
      )}
    </div>
  )
}

interface OneCatalogProps {
  editor: DraftEditor
  catalog: DraftCatalog
  position: number
  problems: Problems
  onRemoved: () => void
}

function OneCatalog({ editor, catalog, position, problems, onRemoved }: OneCatalogProps): ReactNode {
  const set = (changes: Partial<DraftCatalog>, field?: string): void =>
    editor.edit(
      (draft) => ({
        ...draft,
        catalogs: draft.catalogs.map((other, c) => (c === position ? { ...other, ...changes } : other)),
      }),
      field && `${position} ${field}`,
    )
  function remove(): void {
    editor.edit((draft) => ({ ...draft, catalogs: draft.catalogs.toSpliced(position, 1) }))
    onRemoved()
  }
  return (
    <Scroll label={catalog.source.title || 'Catalog'}>
      <div className="stack narrow">
        <div className={css.catalogHead}>
          <Field label="Title">
            <TidyInput
              value={catalog.source.title}
              onChange={(title) => set({ source: { ...catalog.source, title: title.trim() } }, 'title')}
            />
          </Field>
          <button onClick={remove}>Remove catalog</button>
        </div>
        <Messages problems={problems.filter(({ path }) => path[2] !== 'spells')} />
        <SpellRows
          spells={catalog.spells}
          problems={problems.filter(({ path }) => path[2] === 'spells')}
          onChange={(spells, field) => set({ spells }, field)}
          onPaste={() => openDialog(<PasteDialog editor={editor} catalogId={catalog.id} />)}
        />
      </div>
    </Scroll>
  )
}

import type { ReactNode } from 'react'
import { counted } from '../../shared/text/names'
import type { DraftCatalog, OverlayDraft } from '../../shared/contracts/overlay-draft'
import { useAnswer } from '../app/use-answer'
import { Choice } from '../widgets/Field'
import { Scroll } from '../widgets/Page'
import { Answered } from '../widgets/States'
import type { DraftEditor } from './draft-store'
import { RulesChoice } from './RulesChoice'

const editions = [
  ['2014', 'Books of the 2014 rules'],
  ['2024', 'Books of the 2024 rules'],
]

export function Books({ editor, draft }: { editor: DraftEditor; draft: OverlayDraft }): ReactNode {
  const tick = (book: DraftCatalog, used: boolean): void =>
    editor.edit((now) => ({
      ...now,
      catalogs: used ? [...now.catalogs, book] : now.catalogs.filter(({ id }) => id !== book.id),
    }))
  return (
    <Answered answer={useAnswer('catalog.books', undefined, 'fixed')}>
      {(books) => (
        <Scroll label="Books">
          <div className="stack loose">
            <RulesChoice />
            <p>
              The SRD is always included. Tick the other books that your table uses, and their spells’ names
              are copied into this campaign.
            </p>
            {editions.map(([rules, legend]) => (
              <fieldset key={rules}>
                <legend>{legend}</legend>
                {books
                  .filter((book) => book.rules === rules)
                  .map(({ catalog }) => (
                    <Choice
                      key={catalog.id}
                      checked={draft.catalogs.some(({ id }) => id === catalog.id)}
                      onChange={(used) => tick(catalog, used)}
                    >
                      {catalog.source.title}{' '}
                      <span className="quiet">{counted(catalog.spells.length, 'spell')}</span>
                    </Choice>
                  ))}
              </fieldset>
            ))}
          </div>
        </Scroll>
      )}
    </Answered>
  )
}

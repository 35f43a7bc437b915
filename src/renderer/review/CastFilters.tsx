import { type ReactNode, useRef, useState } from 'react'
import { useStore } from 'zustand'
import { isDecided, isRecorded } from '../../shared/wording/cast-words'
import { counted } from '../../shared/text/names'
import { Select } from '../widgets/Field'
import { type Arrangement, facetOf, facets } from './arrange'
import { focusPane } from './keys'
import type { Reviewer } from './review-store'
import css from './review.module.css'

const orders: [Arrangement['order'], string][] = [
  ['play', 'In order of play'],
  ['doubt', 'Doubtful first'],
  ...facets.map((facet): [Arrangement['order'], string] => [facet, `Grouped by ${facet}`]),
]

export function CastFilters({ reviewer }: { reviewer: Reviewer }): ReactNode {
  const rows = useStore(reviewer.store, ({ view }) => view?.rows) ?? []
  const { filters, order } = useStore(reviewer.store, (state) => state.arrangement)
  const [filtering, setFiltering] = useState(false)
  const byPointer = useRef(false)
  const recorded = rows.filter(isRecorded)
  const suggested = rows.filter(({ status }) => status === 'suggested').length

  function rearrange(changes: Partial<Arrangement>): void {
    reviewer.rearrange(changes)
    // After a choice with the mouse the next key should review, not change the choice.
    if (byPointer.current) focusPane('casts')
  }

  return (
    <div
      className={css.castFilters}
      onKeyDown={({ key }) => {
        byPointer.current = false
        if (key === 'Escape') focusPane('casts')
      }}
      onPointerDown={() => (byPointer.current = true)}
    >
      <p role="status">
        <b>{counted(recorded.length, 'cast')}</b>{' '}
        <span className="quiet">
          {recorded.filter(isDecided).length} reviewed
          {suggested > 0 && `, ${counted(suggested, 'suggestion')}`}
        </span>
      </p>
      <Select
        label="Order"
        value={order}
        options={orders}
        onChange={(chosen) => rearrange({ order: chosen })}
      />
      <button
        aria-expanded={filtering}
        onClick={() => {
          if (filtering) rearrange({ filters: {} })
          setFiltering(!filtering)
        }}
      >
        {filtering ? 'Clear filters' : 'Filter'}
      </button>
      {filtering &&
        facets.map((facet) => {
          const values = new Set([...rows.map(facetOf[facet]), filters[facet] ?? ''].filter(Boolean))
          return (
            <Select
              key={facet}
              label={`Filter by ${facet}`}
              value={filters[facet] ?? ''}
              options={[['', `Any ${facet}`], ...[...values].sort().map((value) => [value, value] as const)]}
              onChange={(value) => rearrange({ filters: { ...filters, [facet]: value } })}
            />
          )
        })}
    </div>
  )
}

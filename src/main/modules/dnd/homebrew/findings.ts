import type { HomebrewFacts } from '../../../../shared/contracts/homebrew-facts'
import type { DraftSpell } from '../../../../shared/contracts/overlay-draft'
import { withoutColours } from '../../../encoding/text'

const LONGEST_NAME = 100
const MOST_WORDS = 12

/** What one file gives: its spells, and a line for each entry that had to be left out. */
export class HomebrewFindings {
  title: string | null = null
  readonly spells: DraftSpell[] = []
  readonly problems: string[] = []

  constructor(readonly fileName: string) {}

  report(place: string | null, message: string): void {
    this.problems.push(`${this.fileName}${place ? `, ${place}` : ''}: ${message}`)
  }

  add(place: string, name: unknown, aliases: readonly unknown[] = [], facts?: HomebrewFacts): void {
    const flaw = flawOf(name)
    if (flaw) return this.report(place, `skipped, as its name ${flaw}.`)
    const kept = aliases.filter((alias) => {
      const isBlank = alias === null || (typeof alias === 'string' && alias.trim() === '')
      const aliasFlaw = isBlank ? null : flawOf(alias)
      if (aliasFlaw) this.report(place, `left out an alias that ${aliasFlaw}.`)
      return !isBlank && !aliasFlaw
    })
    this.spells.push({
      name: tidyName(name as string),
      ...(kept.length > 0 && { aliases: (kept as string[]).map(tidyName) }),
      ...(facts && { facts }),
    })
  }
}

export function tidyName(name: string): string {
  return withoutColours(name)
    .replace(/\s+/g, ' ')
    .replace(/[\p{Cc}\p{Cf}]/gu, '')
    .replace(/ {2,}/g, ' ')
    .trim()
    .normalize('NFC')
}

function flawOf(name: unknown): string | null {
  if (name === undefined || name === null) return 'is missing'
  if (typeof name !== 'string') return 'is not text'
  const tidy = tidyName(name)
  if (tidy === '') return 'is empty'
  if (tidy.length > LONGEST_NAME || tidy.split(' ').length > MOST_WORDS) return 'is too long for a spell'
  return /\p{L}/u.test(tidy) ? null : 'has no letter'
}

/** Aliases that share a cell. Commas separate them only if the cell has no semicolon, bar or line break. */
export function splitAliases(cell: string): string[] {
  return /^(?:[-–—]|n\/a|none|null)$/i.test(cell.trim())
    ? []
    : cell.split(/[;|\n]/.test(cell) ? /[;|\n]/ : /,| \/ /)
}

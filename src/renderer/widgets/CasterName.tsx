import { type CSSProperties, type ReactNode, useCallback } from 'react'
import { casterLabel } from '../../shared/cast-words'
import type { Caster } from '../../shared/review'
import { useApp } from '../app/store'

/** Ordered so that neighbours differ most. */
const HUES = [250, 55, 150, 330, 200, 100, 20, 290, 175, 75, 225, 355]

export type Tint = (caster: Caster) => CSSProperties

/** A caster's colour, which is the same on every screen. Creatures are muted, and the unknown are grey. */
export function useTint(): Tint {
  const characters = useApp(({ library }) => library?.characters.join('\n') ?? '')
  return useCallback(
    ({ name, kind }) => {
      const place = name === null ? 0 : characters.split('\n').indexOf(name)
      const hash = [...(name ?? '')].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 7)
      const hue = HUES[(place >= 0 ? place : hash) % HUES.length]
      return {
        '--hue': hue,
        '--chroma': name === null ? 0 : kind === 'creature' ? 0.035 : 0.12,
      } as CSSProperties
    },
    [characters],
  )
}

export function CasterName({ caster }: { caster: Caster }): ReactNode {
  return (
    <span className="caster tinted" style={useTint()(caster)}>
      {casterLabel(caster)}
    </span>
  )
}

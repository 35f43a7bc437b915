import { type CSSProperties, type ReactNode, useCallback } from 'react'
import { casterLabel } from '../../shared/wording/cast-words'
import { casterColour } from '../../shared/contracts/caster-colours'
import type { Caster } from '../../shared/contracts/review'
import { useApp } from '../app/store'

/** A style that sets `--tint`, for writing, and `--tint-mark`, for dots and bars. */
export type Tint = (caster: Caster) => CSSProperties

export function useTint(): Tint {
  const colours = useApp((state) => state.colours)
  return useCallback(
    (caster) => {
      const { light, dark } = casterColour(colours, caster)
      return {
        '--tint': `light-dark(${light.text}, ${dark.text})`,
        '--tint-mark': `light-dark(${light.mark}, ${dark.mark})`,
      } as CSSProperties
    },
    [colours],
  )
}

export function CasterName({ caster }: { caster: Caster }): ReactNode {
  return (
    <span className="caster" style={useTint()(caster)}>
      {casterLabel(caster)}
    </span>
  )
}

import { isUtf8 } from 'node:buffer'
import { NotariusError } from '../../../../shared/contracts/errors'
import { type Overlay, overlaySchema } from '../../../../shared/contracts/overlay'
import { parseJson } from '../../../encoding/json'
import { type Checked, checkShape, describeProblem, listProblems } from '../../../encoding/problems'
import { composeCatalog, type EffectiveCatalog } from './compose'

interface ValidOverlay {
  overlay: Overlay
  catalog: EffectiveCatalog
}

/** Every rule of the overlay format and of composition, with each problem at its place. */
export function checkOverlay(value: unknown): Checked<ValidOverlay> {
  const shape = checkShape(overlaySchema, value)
  if (!shape.ok) return shape
  const composed = composeCatalog(shape.value.catalogs)
  if (composed.ok) return { ok: true, value: { overlay: shape.value, catalog: composed.value } }
  return { ok: false, problems: composed.problems.map((problem) => ({ ...problem, standalone: true })) }
}

export function readOverlay(bytes: Uint8Array, fileName: string): ValidOverlay {
  if (!isUtf8(bytes)) {
    throw new NotariusError('bad_overlay', `${fileName}: an overlay must be UTF-8. Save it again as UTF-8.`)
  }
  const checked = checkOverlay(parseJson(new TextDecoder().decode(bytes), fileName))
  if (checked.ok) return checked.value
  throw new NotariusError(
    'bad_overlay',
    listProblems(checked.problems, (problem) => describeProblem(fileName, problem)),
  )
}

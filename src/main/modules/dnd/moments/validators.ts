import { missingField, type MomentList, momentListSchema } from '../../../../shared/contracts/moment-list'
import { type Checked, checkShape } from '../../../encoding/problems'
import { type CitingList, shapeValidatorOf, sourceRefsValidatorOf } from '../validate/list-validators'

function checkMomentList(subject: unknown): Checked<MomentList> {
  const checked = checkShape(momentListSchema, subject)
  if (!checked.ok) return checked
  const problems = checked.value.moments.flatMap((moment, i) => {
    const missing = missingField(moment)
    return missing ? [{ path: ['moments', i, missing], message: 'must not be empty' }] : []
  })
  return problems.length > 0 ? { ok: false, problems } : checked
}

const momentList: CitingList<'moments'> = {
  key: 'extract/dnd/moments',
  called: 'a list of moments',
  field: 'moments',
  check: checkMomentList,
}

export const momentValidators = [shapeValidatorOf(momentList), sourceRefsValidatorOf(momentList)]

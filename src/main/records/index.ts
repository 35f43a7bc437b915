import type { RunChoice } from '../../shared/contracts/campaign'
import { castRecords } from './casts'
import { momentRecords } from './moments'

export const recordKinds = { cast: castRecords, moment: momentRecords }

export function kindSought({
  find,
}: Pick<RunChoice, 'find'>): (typeof recordKinds)[keyof typeof recordKinds] {
  return find === 'moments' ? momentRecords : castRecords
}

import { uniq } from 'es-toolkit'
import type { Claim } from '../../../shared/contracts/decision'
import { NotariusError } from '../../../shared/contracts/errors'
import type { ReviewAction } from '../../../shared/contracts/review'
import type { Unit, UnitRange } from '../../../shared/contracts/source'
import { Decider, type DecisionChanges } from '../../review/decisions'
import type { ReviewItem } from '../../review/layer'
import type { SessionContext } from '../kind'
import { resolveCaster } from './casters'
import { CAST, type CastFields, factsIn } from './fields'

type CastAction = Exclude<ReviewAction, { kind: 'undo' | 'redo' }>
type CastEdit = Extract<CastAction, { kind: 'edit' }>['changes']

/** The decisions that a reviewer's action on casts comes to. */
export function castChanges(
  action: CastAction,
  decider: Decider<CastFields>,
  context: SessionContext,
): DecisionChanges {
  switch (action.kind) {
    case 'accept':
    case 'reject':
      return decider.judge(action.ids, action.kind)
    case 'note':
      return decider.note(action.ids, action.note)
    case 'unmerge':
      return decider.unmerge(action.ids)
    case 'split':
      return decider.split(action.ids[0] ?? '', action.line, (claim, range) => {
        const own = added(claim.key, range, decider.linesOf([range]))
        // The game master may be the one who names it, and then it is still the same caster's.
        const isPlayers = ['character', 'player'].includes(resolveCaster(own, context).kind)
        return isPlayers ? own : { ...own, fields: { ...own.fields, caster: claim.fields.caster } }
      })
    case 'edit':
      decider.linesOf(action.changes.source_refs ?? [])
      return decider.edit(action.ids, (claim) => edited(claim, action.changes, context))
    case 'merge':
      if (!action.despite_casters) refuseSeveralCasters(decider.named(action.ids), context)
      return decider.merge(action.ids, (kept, others) => ({
        ...kept.fields,
        level: [kept, ...others].find(({ fields }) => fields.level !== null)?.fields.level ?? null,
      }))
    case 'add': {
      const claim = added(action.spell, action.range, decider.linesOf([action.range]))
      const isSame = ({ claim: listed }: ReviewItem<CastFields>): boolean =>
        playersOf([listed, claim], context).length < 2
      return decider.add(claim, action.another ? () => false : isSame)
    }
  }
}

function added(spell: string, range: UnitRange, lines: Unit[]): Claim<CastFields> {
  const naming = lines.find(({ text }) => text.toLowerCase().includes(spell.toLowerCase()))
  const speaker = (naming ?? lines[0])?.speaker ?? null
  const fields = {
    caster: speaker === null ? {} : { label: speaker },
    level: null,
    confidence: null,
    why: null,
  }
  return { kind: CAST, key: spell, source_refs: [range], speaker, fields }
}

function edited(claim: Claim<CastFields>, changes: CastEdit, context: SessionContext): Claim<CastFields> {
  const { spell = claim.key, source_refs = claim.source_refs, level = claim.fields.level, caster } = changes
  const own = factsIn(context, spell)?.level
  const slotFits = level === null || own === undefined || (own > 0 && level >= own)
  if (!slotFits && changes.level !== undefined) {
    const reason = own === 0 ? 'is a cantrip, so it uses no slot' : `needs a slot of level ${own} or higher`
    throw new NotariusError('bad_level', `${spell} ${reason}. Nothing was changed.`)
  }
  // A slot that the new spell can't use was the old spell's.
  const slot = slotFits || changes.spell === undefined ? level : null
  const fields = { ...claim.fields, level: slot, ...(caster !== undefined && { caster: { chosen: caster } }) }
  return { ...claim, key: spell, source_refs, fields }
}

/** The game master's own lines, such as an answer, are nobody's in particular. */
function playersOf(claims: Claim<CastFields>[], context: SessionContext): (string | null)[] {
  const casters = claims.map((claim) => resolveCaster(claim, context))
  return uniq(casters.filter(({ kind }) => kind === 'character').map(({ name }) => name))
}

function refuseSeveralCasters(items: ReviewItem<CastFields>[], context: SessionContext): void {
  const names = uniq(items.flatMap(({ claim }) => resolveCaster(claim, context).name ?? []))
  if (names.length < 2) return
  throw new NotariusError('several_casters', `These casts have different casters: ${names.join(' and ')}.`)
}

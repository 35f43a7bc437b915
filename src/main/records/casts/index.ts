import { isDeepStrictEqual } from 'node:util'
import type { RunEntry } from '../../../shared/contracts/campaign'
import type { CastRow } from '../../../shared/contracts/review'
import { SPELL_EXTRACTORS } from '../../campaign/config'
import type { Session } from '../../campaign/formats'
import { OFFLINE_EXTRACTOR } from '../../campaign/staleness'
import { isClassFeature } from '../../modules/dnd/catalog'
import type { Finding } from '../../review/finding'
import type { RecordKind, SessionContext } from '../kind'
import { cluesToday, resolveCaster } from './casters'
import { CAST, type CastFields, castFieldsSchema, factsIn, spellKeyOf } from './fields'
import { castsOf } from './findings'
import { withSecondOpinion } from './second-opinion'
import { fillingRuns, withUnreadPartsFilled } from './unread-parts'

export const castRecords: RecordKind<CastFields, CastRow> = {
  name: CAST,
  extractors: { offline: OFFLINE_EXTRACTOR, model: SPELL_EXTRACTORS },
  foundBy: castsOf,
  columns: [
    'caster',
    'caster_kind',
    'spell',
    'level',
    'spell_level',
    'school',
    'status',
    'first_line',
    'last_line',
    'speaker',
    'note',
    'quote',
  ],
  searchText: ({ spell, caster, note }) => `${spell} ${caster.name ?? ''} ${note ?? ''}`,
  fieldsSchema: castFieldsSchema,
  runsShown: (session) => [session.current_run, otherExtractorsRun(session), ...fillingRuns(session)],
  findings([current, other = null, ...earlier], context) {
    if (!current) return []
    const own = withSecondOpinion(current, other, context)
    return withUnreadPartsFilled(own, current, earlier, spellKeyOf(context.vocabulary.catalog)).map((found) =>
      underItsRules(found, context),
    )
  },
  rules: (context) => ({
    keyOf: spellKeyOf(context.vocabulary.catalog),
    isUnknown: (key) => context.vocabulary.catalog.lookup(key) === null,
    isAlike: (decided, found) => isDeepStrictEqual(decided.caster, found.caster),
    fieldsToday: (anchored, finding) => ({
      ...anchored.decision.claim.fields,
      caster: cluesToday(anchored, finding, context),
    }),
  }),
  row({ row, claim }, context) {
    const { catalog } = context.vocabulary
    const { level, confidence, why } = claim.fields
    const [canonical, facts] = [catalog.lookup(claim.key), factsIn(context, claim.key)]
    return {
      spell: canonical ?? claim.key,
      in_catalog: canonical !== null,
      caster: resolveCaster(claim, context),
      level,
      spell_level: facts?.level ?? null,
      school: facts?.school ?? null,
      confidence,
      why,
      // V8 is several times slower to add keys after a spread, and a library builds thousands of rows.
      ...row,
    }
  },
}

/** A model, or a run from before the campaign named its edition, may have taken a class feature for a spell. */
function underItsRules(
  found: Finding<CastFields>,
  { vocabulary, session }: SessionContext,
): Finding<CastFields> {
  const rules = vocabulary.rulesIn(session)
  const isFeature = rules && isClassFeature(vocabulary.catalog.lookup(found.key) ?? found.key, rules)
  return isFeature && found.origin === 'run' ? { ...found, origin: 'suggestion' } : found
}

function otherExtractorsRun({ runs, current_run, source_digest }: Session): string | null {
  const current = runs.find(({ id }) => id === current_run)
  const isOther = (run: RunEntry): boolean =>
    run.source_digest === source_digest && run.kind === CAST && run.extractor !== current?.extractor
  return (current && runs.findLast(isOther)?.id) ?? null
}

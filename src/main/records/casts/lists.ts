import type { RunResult } from '../../../shared/contracts/run'
import type { Session } from '../../campaign/formats'
import { runsOfReaders } from '../../campaign/readers'
import type { EffectiveCatalog } from '../../modules/dnd/catalog'
import type { SessionMaterial } from '../kind'
import { spellKeyOf } from './fields'
import { findingsOf } from './findings'
import { modelFindings, readNothing } from './model-casts'
import type { ReaderLists } from './two-readers'
import { fillingRuns, withUnreadPartsFilled } from './unread-parts'

/** The current run, the offline one, the model's, and the model's earlier ones that fill its unread parts. */
export function castRunsShown(session: Session): (string | null)[] {
  const { offline, model } = runsOfReaders(session)
  return [
    session.current_run,
    offline?.id ?? null,
    ...(model ? [model.id, ...fillingRuns(session, model)] : []),
  ]
}

/** What each reader found. `run` is the model's latest that read anything, and without one there is only the offline list. */
export function listsOf(
  { runs: [, offlineRun, ...modelRuns], units, decisions }: SessionMaterial,
  catalog: EffectiveCatalog,
): ReaderLists & { run: RunResult | undefined } {
  const offline = offlineRun ? findingsOf(offlineRun) : []
  const evidence = { units, offline, catalog, decided: decisions.flatMap(({ answers }) => answers) }
  const read = modelRuns.filter((run): run is RunResult => run !== null && !readNothing(run))
  const { findings, unread } = withUnreadPartsFilled(
    read.map((run) => ({ run, findings: modelFindings(run, evidence) })),
    spellKeyOf(catalog),
  )
  return { offline, model: findings, unread, run: read[0] }
}

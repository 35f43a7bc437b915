import { messageOf } from '../../shared/contracts/errors'
import { type Scope, SCOPES } from '../../shared/contracts/glossary'
import { decodeText } from '../encoding/text'
import type { Chokepoint } from '../engine/contracts/glossary'
import type { Reference } from '../engine/contracts/references'
import { loadEnglish } from '../../shared/text/english'
import { countWords } from '../../shared/text/words'
import { createInspector, type Inspector } from './inspect'
import { bundleOf } from './observations'
import { activeTerms, parseGlossary } from './store'

const countWordsOnly: Inspector = ({ text, units }) => ({
  urns: new Set(),
  conflicts: [],
  wordCount: countWords(units?.map((unit) => unit.text).join('\n') ?? text),
})

/** Does no work until its first `run`, which reads the glossary for all that follow. */
export function createChokepoint(reference: Reference | null, scopes: readonly Scope[] = SCOPES): Chokepoint {
  let inspector: Promise<Inspector> | undefined
  const load = async (): Promise<Inspector> => {
    if (!reference) return countWordsOnly
    const senses = await parseGlossary(await decodeText(reference.bytes), reference.name)
    return createInspector(activeTerms(senses, scopes), await loadEnglish())
  }
  return {
    async run(request) {
      const started = performance.now()
      try {
        const inspect = await (inspector ??= load())
        const { urns, conflicts, wordCount } = inspect(request)
        const duration_ms = performance.now() - started
        return bundleOf(urns, conflicts, { tokens_checked: wordCount, duration_ms, error_msg: null })
      } catch (error) {
        const duration_ms = performance.now() - started
        return bundleOf([], [], { tokens_checked: 0, duration_ms, error_msg: messageOf(error) })
      }
    },
  }
}

import { NotariusError } from '../../../../shared/contracts/errors'
import type { DraftSpell } from '../../../../shared/contracts/overlay-draft'
import { looksLikeJson, parseLooseJson } from '../../../encoding/loose-json'
import { decodeText, isBinary, withoutCopyMarks } from '../../../encoding/text'
import type { InputFile } from '../../../engine/contracts/modules'
import { readBrew } from './brew'
import { HomebrewFindings } from './findings'
import { readJson } from './json'
import { readList } from './list'
import { readSpreadsheet } from './spreadsheet'

export type { HomebrewFindings }
export { toOverlay } from './to-overlay'

/** The spells in another tool's file, which is recognised by its content. A file with none is refused. */
export async function readHomebrew({ name, bytes }: InputFile): Promise<HomebrewFindings> {
  const refusal = (cause: string): NotariusError => new NotariusError('bad_homebrew', `${name} ${cause}`)
  if ((await isBinary(bytes)) || Buffer.from(bytes.subarray(0, 5)).toString() === '%PDF-') {
    throw refusal('is a binary file. Export the spells as JSON, CSV, Markdown or a list of names.')
  }
  const text = withoutCopyMarks(await decodeText(bytes))
  if (!/\S/.test(text)) throw refusal('is empty.')

  const findings = new HomebrewFindings(name)
  if (looksLikeJson(text)) readJson(parseEntries(text, findings), findings)
  else if (!(await readSpreadsheet(text, findings)) && !readBrew(text, findings)) {
    readList(text, findings)
    // If most lines were refused, the file is prose, and its few short lines aren't spells.
    if (findings.problems.length > findings.spells.length + 1) {
      throw refusal(
        'holds no spells that Notarius can find: most of its lines are not names, and no heading has a line such as "2nd-level illusion" below it.',
      )
    }
  }
  if (findings.spells.length + findings.problems.length === 0)
    throw refusal('holds no spells that Notarius can find.')
  return findings
}

/** In a Foundry pack each line is an entry, so a damaged line costs only itself. */
function parseEntries(text: string, findings: HomebrewFindings): unknown {
  try {
    return parseLooseJson(text, findings.fileName)
  } catch (error) {
    const lines = text.split('\n').map((line) => line.trimEnd())
    const whole = lines.filter((line) => line.startsWith('{"') && line.endsWith('}'))
    if (whole.length < 2 || !text.trimStart().startsWith('{"')) throw error
    return lines.flatMap((line, i) => {
      try {
        return line === '' ? [] : [parseLooseJson(line, findings.fileName)]
      } catch {
        findings.report(`line ${i + 1}`, 'skipped, as it is not valid JSON.')
        return []
      }
    })
  }
}

/** Text that someone pasted, as one name on each line. */
export function readPastedNames(text: string): { spells: DraftSpell[]; problems: string[] } {
  const findings = new HomebrewFindings('The list')
  readList(text.replace(/\r\n?/g, '\n'), findings)
  return { spells: findings.spells, problems: findings.problems }
}

import type { Command } from 'commander'
import { NotariusError } from '../../shared/contracts/errors'
import { counted } from '../../shared/text/names'
import { checkCatalog } from '../app/catalog/check'
import { print, printJson, tell } from './terminal'

export function addCatalogCommands(program: Command): void {
  const catalog = program.command('catalog').description('check and make spell overlays')
  catalog
    .command('check')
    .description('check an overlay, and describe the catalog that it makes with the SRD')
    .argument('<overlay>', 'an overlay file')
    .option('--json', 'print JSON')
    .action(async (path: string, flags: { json?: boolean }) => {
      const summary = await checkCatalog(path)
      const { spell_count, base_catalog_id, overlay_ids, digest } = summary
      if (flags.json) printJson(summary)
      else
        print(
          `${path} is valid: ${counted(spell_count, 'spell')} from ${[base_catalog_id, ...overlay_ids].join(', ')}.\n${digest}`,
        )
    })
  catalog
    .command('import')
    .description("print an overlay made from another tool's homebrew files")
    .argument('<file...>', 'a homebrew file, or a list of names')
    .option(
      '--facts',
      'print their levels, schools, casting times and concentration instead, as a file of facts',
    )
    .option('--json', 'print it on one line')
    .action(async (paths: string[], flags: { facts?: boolean; json?: boolean }) => {
      const { importedFacts, importHomebrew } = await import('../app/catalog/homebrew')
      const { overlay, spells, problems } = await importHomebrew(paths)
      if (!overlay)
        throw new NotariusError(
          'no_spells',
          problems.join('\n') || `${paths.join(', ')}: no spell was found.`,
        )
      printJson(flags.facts ? importedFacts(spells) : overlay, flags.json ? 0 : 2)
      for (const problem of problems) tell(`warning: ${problem}`)
    })
}

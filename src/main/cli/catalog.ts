import type { Command } from 'commander'
import { counted } from '../../shared/names'
import { checkCatalog } from '../app/catalog-check'
import { print, printJson } from './terminal'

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
}

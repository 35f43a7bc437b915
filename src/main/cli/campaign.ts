import { type Command, Option } from 'commander'
import { exportFormats } from '../../shared/export-formats'
import type { AddFlags, ExportFlags } from './campaign-actions'
import { withReadingFlags } from './options'

export function addCampaignCommands(program: Command): void {
  const campaign = program.command('campaign').description("work with a campaign's folder, as the app does")
  const allowOutside = (): Option =>
    new Option('--allow_outside', "follow paths in the campaign's config that leave its folder")

  withReadingFlags(campaign.command('add'))
    .description('add sessions and read them offline; the campaign is made if need be')
    .argument('<dir>', "the campaign's folder")
    .argument('<files...>', 'transcripts, or folders of them')
    .addOption(
      new Option(
        '--folders_hold <kind>',
        "whether a folder is one session's tracks or several sessions",
      ).choices(['tracks', 'sessions']),
    )
    .addOption(allowOutside())
    .option('--json', 'print a line of JSON for each session')
    .action(async (dir: string, files: string[], flags: AddFlags) =>
      (await import('./campaign-actions')).add(dir, files, flags),
    )

  campaign
    .command('export')
    .description('write every cast that was not rejected, with the review applied')
    .argument('<dir>', "the campaign's folder")
    .addOption(new Option('--format <format>', 'what to write').choices(exportFormats).makeOptionMandatory())
    .requiredOption('--output <path>', 'a file; for markdown, a folder of notes or one .md file')
    .option('--session <id>', 'one session, by the name of its folder under sessions/')
    .option('--no_creatures', "leave out creatures' casts")
    .option('--no_quotes', 'leave out quotes from the transcript')
    .addOption(allowOutside())
    .option('--json', 'has no effect: an export prints nothing')
    .action(async (dir: string, flags: ExportFlags) =>
      (await import('./campaign-actions')).exportTo(dir, flags),
    )
}

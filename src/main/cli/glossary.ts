import type { Command } from 'commander'
import { counted } from '../../shared/text/names'
import { print, printJson, table, tell } from './terminal'

export function addGlossaryCommands(program: Command): void {
  const glossary = program.command('glossary').description("work with a campaign's glossary")
  glossary
    .command('check')
    .description("list the conflicts between a text and the glossary's terms")
    .requiredOption('--glossary <file>', 'a glossary file')
    .requiredOption('--text <text>', 'the text to check')
    .option('--json', 'print JSON')
    .action(async (flags: { glossary: string; text: string; json?: boolean }) => {
      const { checkGlossary } = await import('../app/glossary')
      const { event, observations } = await checkGlossary(flags.glossary, flags.text)
      if (flags.json) return printJson(event)
      const rows = observations.all_conflicts.map(({ severity, conflict_type, term, heard }) => [
        severity,
        conflict_type,
        term,
        heard,
      ])
      if (rows.length > 0) print(`${table(['Severity', 'Conflict', 'Term', 'Heard'], rows)}\n`)
      print(
        `${counted(observations.matched_urns.length, 'term')} found, with ${counted(rows.length, 'conflict')}.`,
      )
    })
  glossary
    .command('graph')
    .description("print the glossary's terms, and the actions that they apply to, as a JSON graph")
    .requiredOption('--glossary <file>', 'a glossary file')
    .option('--json', 'print it on one line')
    .action(async (flags: { glossary: string; json?: boolean }) => {
      const { glossaryGraph } = await import('../app/glossary')
      printJson(await glossaryGraph(flags.glossary), flags.json ? 0 : 2)
    })
  glossary
    .command('import')
    .description('print a glossary of the names in a vault, a folder of notes or a list')
    .argument('<paths...>', 'folders of notes, or lists of names')
    .option('--json', 'print the terms as JSON')
    .action(async (paths: string[], flags: { json?: boolean }) => {
      const { terms, text, problems } = await (await import('../app/glossary/import')).glossaryFrom(paths)
      for (const problem of problems) tell(`warning: ${problem}`)
      if (flags.json) printJson({ terms })
      else print(text.trimEnd())
    })
  glossary
    .command('suggest')
    .description("propose mishearings of the glossary's terms, and recurring names that it lacks")
    .requiredOption('--glossary <file>', 'a glossary file')
    .argument('<file...>', 'transcripts')
    .option('--json', 'print JSON')
    .action(async (files: string[], flags: { glossary: string; json?: boolean }) => {
      const { mishearings, names } = await (
        await import('../app/glossary/proposals')
      ).proposalsForFiles(flags.glossary, files)
      if (flags.json) return printJson({ mishearings, names })
      print(
        table(
          ['Heard', 'Times', 'Stands for'],
          mishearings.map(({ heard, count, term }) => [heard, String(count), term]),
        ),
      )
      print(`
${table(
  ['New name', 'Times'],
  names.map(({ name, count }) => [name, String(count)]),
)}`)
    })
}

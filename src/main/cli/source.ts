import type { Command } from 'commander'
import type { ReadingChoice } from '../../shared/contracts/campaign'
import { counted } from '../../shared/text/names'
import type { Unit } from '../../shared/contracts/source'
import { readSource, readTranscriptFiles } from '../app/pipeline/transcript'
import { withReadingFlags } from './options'
import { print, printJson, tell } from './terminal'

export function addSourceCommand(program: Command): void {
  const command = program
    .command('source')
    .description('show a transcript as it is read')
    .argument('<file>', 'a transcript, or a folder of per-speaker tracks')
  withReadingFlags(command)
    .option('--json', 'print JSON')
    .action(async (file: string, flags: ReadingChoice & { json?: boolean }) => {
      const source = await readSource(await readTranscriptFiles([file]), flags)
      const { digest, format, units, warnings } = source
      if (flags.json) printJson(source)
      else
        print(
          `${units.map(lineOf).join('\n')}\n\n${counted(units.length, 'unit')}, read as ${format}, ${digest}`,
        )
      for (const { message } of warnings) tell(`warning: ${message}`)
    })
}

function lineOf({ id, speaker, start, text }: Unit): string {
  return `[${id}] ${start === null ? '' : `${clockOf(start)} `}${speaker === null ? '' : `${speaker}: `}${text}`
}

function clockOf(seconds: number): string {
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60]
  return parts.map((part) => String(Math.floor(part)).padStart(2, '0')).join(':')
}

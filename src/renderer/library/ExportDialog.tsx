import { type ReactNode, useState } from 'react'
import type { ExportOptions } from '../../shared/campaign'
import { sessionLabel } from '../../shared/cast-words'
import { counted } from '../../shared/names'
import { ask } from '../app/api'
import { toast, useApp } from '../app/store'
import { Dialog } from '../widgets/Dialog'
import { Choice } from '../widgets/Field'

const formats: [ExportOptions['format'], string, string][] = [
  ['html', 'Web page', 'One file to give to the players'],
  ['markdown', 'Markdown', 'Notes for Obsidian. Exporting again keeps what you wrote in them'],
  ['csv', 'CSV', 'For Excel and other spreadsheets'],
  ['json', 'JSON', 'For programs, with its schema'],
]

export function ExportDialog({ session }: { session: string | null }): ReactNode {
  const library = useApp((state) => state.library)
  const [options, setOptions] = useState<ExportOptions>({
    format: 'html',
    session,
    creatures: true,
    quotes: true,
  })
  const set = (changes: Partial<ExportOptions>): void => setOptions({ ...options, ...changes })
  const open = library?.sessions.find(({ id }) => id === session)

  async function save(): Promise<void> {
    const name = open && options.session !== null ? sessionLabel(open) : (library?.name ?? '')
    const exported = await ask('campaign.export', { ...options, name })
    if (!exported) return
    toast(`Exported ${counted(exported.casts, 'cast')} to ${exported.path}`)
    for (const problem of exported.problems) toast(problem, 'failure')
  }

  return (
    <Dialog title="Export" action="Export…" onSubmit={save}>
      {open && (
        <fieldset>
          <legend>What</legend>
          <Choice group="what" checked={options.session !== null} onChange={() => set({ session })}>
            This session
          </Choice>
          <Choice group="what" checked={options.session === null} onChange={() => set({ session: null })}>
            The whole campaign
          </Choice>
        </fieldset>
      )}
      <fieldset>
        <legend>As</legend>
        {formats.map(([format, label, purpose]) => (
          <Choice
            key={format}
            group="format"
            checked={options.format === format}
            onChange={() => set({ format })}
          >
            {label} <span className="quiet">{purpose}</span>
          </Choice>
        ))}
      </fieldset>
      <fieldset>
        <legend>With</legend>
        <Choice checked={options.creatures} onChange={(creatures) => set({ creatures })}>
          Creatures’ casts
        </Choice>
        <Choice checked={options.quotes} onChange={(quotes) => set({ quotes })}>
          Quotes from the transcript
        </Choice>
      </fieldset>
    </Dialog>
  )
}

import { useEffect } from 'react'
import type { Command } from '../../shared/ipc'
import { ExportDialog } from '../library/ExportDialog'
import { KeysDialog } from '../review/KeysDialog'
import { TextDialog } from '../widgets/TextDialog'
import { AboutDialog } from './AboutDialog'
import { ask } from './api'
import { pickAndAdd } from './imports'
import { go, openDialog, useApp } from './store'

type Step = 'undo' | 'redo'

let stepThroughHistory: ((step: Step) => void) | null = null

/** Gives Undo and Redo to the screen that is showing. */
export function useHistory(step: (step: Step) => void): void {
  useEffect(() => {
    stepThroughHistory = step
    return () => {
      stepThroughHistory = null
    }
  }, [step])
}

export function isTyping(): boolean {
  return (
    document.activeElement?.matches('textarea, select, input:not([type=checkbox], [type=radio])') ?? false
  )
}

export function runCommand(command: Command): void {
  const { dialogs, screen, app } = useApp.getState()
  if (command === 'undo' || command === 'redo') {
    if (isTyping()) document.execCommand(command)
    else if (dialogs.length === 0) stepThroughHistory?.(command)
    return
  }
  if (dialogs.length > 0) return
  if (command === 'add_files') pickAndAdd('transcripts')
  else if (command === 'add_folder') pickAndAdd('folder')
  else if (command === 'about') openDialog(<AboutDialog />)
  else if (command === 'keys') openDialog(<KeysDialog />)
  else if (command === 'settings' || command === 'sessions') go({ kind: command })
  else if (command === 'new_campaign') {
    openDialog(
      <TextDialog
        title="New campaign"
        label="Name"
        hint="It becomes a folder of plain files in Documents, under Notarius."
        action="Create"
        onSubmit={(name) => ask('campaign.create', { name })}
      />,
    )
  } else if (!app?.campaign) return
  else if (command === 'export')
    openDialog(<ExportDialog session={screen.kind === 'session' ? screen.id : null} />)
  else if (command === 'search') document.querySelector<HTMLInputElement>('#search')?.select()
  else go({ kind: command })
}

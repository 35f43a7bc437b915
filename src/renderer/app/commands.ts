import { useEffect } from 'react'
import type { Command } from '../../shared/ipc'
import { stepHistory } from './history'
import { useApp } from './store'

type Step = 'undo' | 'redo'
export type WindowCommand = Exclude<Command, Step>

let stepThroughHistory: ((step: Step) => void) | null = null
let perform: ((command: WindowCommand) => void) | null = null

/** The shell says what each command does, because only it knows every screen and dialog. */
export function onCommand(handler: (command: WindowCommand) => void): void {
  perform = handler
}

/** Gives Undo and Redo to the screen that is showing. Without that, they take the campaign's latest change. */
export function useHistory(step: (step: Step) => void): void {
  useEffect(() => {
    stepThroughHistory = step
    return () => {
      stepThroughHistory = null
    }
  }, [step])
}

let findHere: (() => void) | null = null

/** Gives Find to the screen that is showing. Without that, it searches the campaign. */
export function useFind(find: () => void): void {
  useEffect(() => {
    findHere = find
    return () => {
      findHere = null
    }
  }, [find])
}

export function isTyping(): boolean {
  return (
    document.activeElement?.matches('textarea, select, input:not([type=checkbox], [type=radio])') ?? false
  )
}

export function runCommand(command: Command): void {
  const isCovered = useApp.getState().dialogs.length > 0
  if (command === 'undo' || command === 'redo') {
    if (isTyping()) document.execCommand(command)
    else if (isCovered) return
    else if (stepThroughHistory) stepThroughHistory(command)
    else stepHistory({ way: command })
  } else if (command === 'find' && findHere && !isCovered) findHere()
  else if (!isCovered) perform?.(command)
}

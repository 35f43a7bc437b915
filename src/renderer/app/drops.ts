import { useEffect } from 'react'
import type { Grant } from '../../shared/ipc/desktop-requests'

export interface DropReceiver {
  invitation: string
  receive(files: Grant[]): Promise<void>
}

let receiver: DropReceiver | null = null

/** Null unless the screen that is showing takes the drops. */
export function screenReceiver(): DropReceiver | null {
  return receiver
}

/** Lets a screen handle dropped files. Otherwise they are imported as transcripts. */
export function useDrops(own: DropReceiver): void {
  useEffect(() => {
    receiver = own
    return () => {
      receiver = null
    }
  }, [own])
}

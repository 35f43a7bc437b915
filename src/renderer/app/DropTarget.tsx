import { type ReactNode, useEffect, useState } from 'react'
import type { Grant } from '../../shared/ipc/desktop-requests'
import { grantsFor } from './api'
import { addFiles } from './imports'
import { attempt } from './store'

interface Receiver {
  invitation: string
  receive(files: Grant[]): Promise<void>
}

const transcripts: Receiver = { invitation: 'Drop to find the spells', receive: (files) => addFiles(files) }
let receiver = transcripts

/** Lets a screen take the drops, which are otherwise transcripts. */
export function useDrops(own: Receiver): void {
  useEffect(() => {
    receiver = own
    return () => {
      receiver = transcripts
    }
  }, [own])
}

/** The whole window takes a drop. */
export function DropTarget(): ReactNode {
  const [hovering, setHovering] = useState(false)
  useEffect(() => {
    const listening = new AbortController()
    const listen = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void): void => {
      const onFiles = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return
        event.preventDefault()
        handle(event)
      }
      window.addEventListener(type, onFiles, { signal: listening.signal })
    }
    const receive = attempt(async (files: File[]) => receiver.receive(await grantsFor(files)))
    listen('dragover', () => setHovering(true))
    listen('dragleave', ({ relatedTarget }) => setHovering(relatedTarget !== null))
    listen('drop', ({ dataTransfer }) => {
      setHovering(false)
      receive([...(dataTransfer?.files ?? [])])
    })
    return () => listening.abort()
  }, [])
  return hovering && <div className="drop-veil">{receiver.invitation}</div>
}

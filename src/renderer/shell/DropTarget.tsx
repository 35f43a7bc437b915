import { type ReactNode, useEffect, useState } from 'react'
import { grantsFor } from '../app/api'
import { type DropReceiver, screenReceiver } from '../app/drops'
import { addFiles } from '../library/imports'
import { attempt } from '../app/store'
import css from './shell.module.css'

const transcripts: DropReceiver = {
  invitation: 'Drop to find the spells',
  receive: (files) => addFiles(files),
}
const receiver = (): DropReceiver => screenReceiver() ?? transcripts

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
    const receive = attempt(async (files: File[]) => receiver().receive(await grantsFor(files)))
    listen('dragover', () => setHovering(true))
    listen('dragleave', ({ relatedTarget }) => setHovering(relatedTarget !== null))
    listen('drop', ({ dataTransfer }) => {
      setHovering(false)
      receive([...(dataTransfer?.files ?? [])])
    })
    return () => listening.abort()
  }, [])
  return hovering && <div className={css.dropVeil}>{receiver().invitation}</div>
}

import { type ReactNode, useState } from 'react'
import type { UnclearFolder } from '../../shared/ipc/desktop-requests'
import { Dialog } from '../widgets/Dialog'
import { Choice } from '../widgets/Field'

type Kind = 'tracks' | 'sessions'

export function FolderDialog({
  unclear,
  onAnswer,
}: {
  unclear: UnclearFolder
  onAnswer: (kind: Kind) => Promise<void>
}): ReactNode {
  const [kind, setKind] = useState<Kind>('tracks')
  return (
    <Dialog title={`What is in “${unclear.folder.name}”?`} action="Add" onSubmit={() => onAnswer(kind)}>
      <p className="quiet">{unclear.files.join(', ')}</p>
      <Choice group="kind" checked={kind === 'tracks'} onChange={() => setKind('tracks')}>
        One session, with a file for each speaker
      </Choice>
      <Choice group="kind" checked={kind === 'sessions'} onChange={() => setKind('sessions')}>
        {unclear.files.length} separate sessions
      </Choice>
    </Dialog>
  )
}

import { type ReactNode, useState } from 'react'
import { alwaysNeedsKey } from '../../shared/contracts/model-presets'
import type { ProfileView } from '../../shared/ipc/desktop-requests'
import { attempt, change } from '../app/store'
import { Field } from '../widgets/Field'

/** Asks for a key that the server needs and the app lacks, without leaving the dialog that would send. */
export function KeyPrompt({ model, hasKeyring }: { model: ProfileView; hasKeyring: boolean }): ReactNode {
  const [key, setKey] = useState('')
  const { origin, host } = new URL(model.profile.base_url)
  const keep = (given: string): (() => void) =>
    attempt(() => change('profiles.keepKey', { origin, key: given }))
  const isBlank = key.trim() === ''
  return (
    <div className="stack">
      <Field
        label={`API key for ${host}`}
        hint={`Nothing is sent without it. ${
          hasKeyring
            ? 'It is encrypted with the system’s keyring.'
            : 'This computer has no keyring, so a key is kept only until you quit.'
        }`}
      >
        <input
          type="password"
          autoComplete="off"
          value={key}
          onChange={({ target }) => setKey(target.value)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter') return
            event.preventDefault()
            if (!isBlank) keep(key)()
          }}
        />
      </Field>
      <div className="buttons">
        <button type="button" disabled={isBlank} onClick={keep(key)}>
          Use this key
        </button>
        {!alwaysNeedsKey(origin) && (
          <button type="button" className="link" onClick={keep('')}>
            This server needs none
          </button>
        )}
      </div>
    </div>
  )
}

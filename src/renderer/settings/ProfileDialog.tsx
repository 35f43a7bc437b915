import { type ComponentProps, type ReactNode, useState } from 'react'
import { messageOf } from '../../shared/contracts/errors'
import { modelPresets, type ServerKind } from '../../shared/contracts/model-presets'
import { withScheme } from '../../shared/contracts/server-address'
import type { InputOf } from '../../shared/ipc'
import type { ProfileView } from '../../shared/ipc/desktop-requests'
import { counted } from '../../shared/text/names'
import { ask } from '../app/api'
import { change } from '../app/store'
import { Dialog } from '../widgets/Dialog'
import { Choice, Field, Select } from '../widgets/Field'
import { Notice } from '../widgets/States'
import { checkedProfile, formOf, type ProfileForm } from './profile-form'

interface TestOutcome {
  ok: boolean
  message: string
}

const presetOf = (kind: ServerKind): (typeof modelPresets)[number] | undefined =>
  modelPresets.find(({ profile }) => profile.server === kind)

export function ProfileDialog({
  saved,
  hasKeyring,
}: {
  saved?: ProfileView
  hasKeyring: boolean
}): ReactNode {
  const [form, setForm] = useState(formOf(saved?.profile ?? modelPresets[0]?.profile ?? {}))
  const [name, setName] = useState(saved?.name ?? '')
  const [key, setKey] = useState('')
  const [models, setModels] = useState<string[]>([])
  const [outcome, setOutcome] = useState<TestOutcome | 'waiting' | null>(null)
  const preset = presetOf(form.server)
  const serverOf = (model: string = form.model): InputOf<'profiles.test'> => ({
    profile: checkedProfile({ ...form, model }),
    key: key.trim() || null,
  })
  const keptKey =
    saved &&
    saved.key !== 'none' &&
    saved.key !== 'missing' &&
    URL.parse(withScheme(form.base_url))?.origin === new URL(saved.profile.base_url).origin

  const input = (
    field: Exclude<keyof ProfileForm, 'thinking'>,
    extra: ComponentProps<'input'> = {},
  ): ReactNode => (
    <input
      type="text"
      {...extra}
      value={form[field]}
      onChange={({ target }) => {
        setForm({ ...form, [field]: target.value })
        setOutcome(null)
        if (field === 'base_url') setModels([])
      }}
    />
  )
  const price = { type: 'number', min: 0, step: 'any' }

  const consulting = (question: () => Promise<TestOutcome>) => (): void => {
    setOutcome('waiting')
    question().then(setOutcome, (error: unknown) => setOutcome({ ok: false, message: messageOf(error) }))
  }
  const listModels = consulting(async () => {
    const listed = await ask('profiles.models', serverOf(form.model || 'any'))
    setModels(listed)
    // A long list may start with a model that can't chat, so none is chosen for the user.
    if (listed.length === 1) setForm((now) => ({ ...now, model: now.model || (listed[0] ?? '') }))
    return listed.length > 0
      ? {
          ok: true,
          message: `The server has ${counted(listed.length, 'model')}. Choose one in the Model box.`,
        }
      : { ok: false, message: 'The server lists no models. Load one there, or type its name.' }
  })
  const hasServer = form.base_url.trim() !== '' && outcome !== 'waiting'

  return (
    <Dialog
      wide
      title={saved ? `Edit ${saved.name}` : 'Add a model'}
      action="Save"
      onSubmit={() =>
        change('profiles.save', {
          ...serverOf(),
          name: name.trim() || (preset?.label ?? ''),
          replaces: saved?.name ?? null,
        })
      }
    >
      <div className="fields">
        <Field label="Kind of server">
          <Select
            value={form.server}
            options={modelPresets.map(({ label, profile }) => [profile.server, label])}
            onChange={(kind) => {
              // A key typed for one server must not follow the form to another.
              setKey('')
              setModels([])
              setOutcome(null)
              setForm(formOf(presetOf(kind)?.profile ?? {}))
            }}
          />
        </Field>
        <Field label="Name">
          <input
            type="text"
            maxLength={100}
            placeholder={preset?.label}
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
        </Field>
      </div>
      <p className="quiet">{preset?.hint}</p>
      <div className="fields">
        <Field label="Address">{input('base_url', { required: true })}</Field>
        <Field
          label={preset?.needsKey ? 'API key' : 'API key, if it needs one'}
          hint={
            hasKeyring
              ? 'Encrypted with the system’s keyring.'
              : 'This computer has no keyring, so a key is kept only until you quit. To keep it, name a variable under More.'
          }
        >
          <input
            type="password"
            autoComplete="off"
            placeholder={keptKey ? 'Kept. Type to replace it' : ''}
            value={key}
            onChange={({ target }) => setKey(target.value)}
          />
        </Field>
      </div>
      <div className="fields">
        <Field label="Model">
          {models.length > 0 ? (
            <Select
              label="Model"
              value={form.model}
              options={[...new Set([form.model, ...models])]
                .sort()
                .map((model) => [model, model || 'Choose a model…'])}
              onChange={(model) => {
                setForm({ ...form, model })
                setOutcome(null)
              }}
            />
          ) : (
            input('model', { required: true })
          )}
        </Field>
        <Field label="Context size, in tokens">
          {input('context_tokens', { type: 'number', min: 1024, required: true })}
        </Field>
      </div>
      <Choice checked={form.thinking} onChange={(thinking) => setForm({ ...form, thinking })}>
        Let the model think first <span className="quiet">Slower, and its thoughts are paid for</span>
      </Choice>
      <details>
        <summary>More: prices, limits, and a key from the environment</summary>
        <div className="stack">
          <div className="fields">
            <Field label="$ per million tokens sent">
              {input('input', { ...price, required: form.output !== '' })}
            </Field>
            <Field label="$ per million cached">{input('cached_input', price)}</Field>
            <Field label="$ per million received">
              {input('output', { ...price, required: form.input !== '' })}
            </Field>
          </div>
          <div className="fields">
            <Field label="Requests at once">
              {input('concurrency', { type: 'number', min: 1, max: 64 })}
            </Field>
            <Field label="Longest reply, in tokens">
              {input('max_reply_tokens', { type: 'number', min: 16 })}
            </Field>
            <Field label="Longest wait, in seconds">
              {input('timeout_seconds', { type: 'number', min: 1 })}
            </Field>
          </div>
          <Field label="Environment variable that holds the key">{input('api_key_env')}</Field>
        </div>
      </details>
      <div className="buttons">
        <button type="button" disabled={!hasServer} onClick={listModels}>
          List its models
        </button>
        <button
          type="button"
          disabled={!hasServer || form.model.trim() === ''}
          onClick={consulting(async () => ask('profiles.test', serverOf()))}
        >
          Test connection
        </button>
      </div>
      <div role="status">
        {outcome === 'waiting' ? (
          <p className="quiet">Asking the server. A local one may first have to load its model…</p>
        ) : (
          outcome && <Notice tone={outcome.ok ? 'news' : 'failure'}>{outcome.message}</Notice>
        )}
      </div>
    </Dialog>
  )
}

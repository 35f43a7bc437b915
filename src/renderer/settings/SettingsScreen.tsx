import type { ReactNode } from 'react'
import { cloudHostByName } from '../../shared/contracts/model-presets'
import type { ProfileView } from '../../shared/ipc/desktop-requests'
import { ask } from '../app/api'
import { runCommand } from '../app/commands'
import { attempt, change, go, openDialog, useApp } from '../app/store'
import { useAnswer } from '../app/use-answer'
import { Dialog } from '../widgets/Dialog'
import { Choice } from '../widgets/Field'
import { Page, Scroll } from '../widgets/Page'
import { Answered } from '../widgets/States'
import { ProfileDialog } from './ProfileDialog'

const themes = [
  ['system', 'As the system'],
  ['light', 'Light'],
  ['dark', 'Dark'],
] as const

const keyWords: Record<ProfileView['key'], string> = {
  stored: 'Key in the system’s keyring',
  unprotected: 'Key stored without protection. Enter it again',
  until_quit: 'Key kept until you quit',
  missing: 'Its key is asked for before a run',
  none: 'No key',
}

export function SettingsScreen(): ReactNode {
  const app = useApp((state) => state.app)
  const answer = useAnswer('profiles.list', undefined)
  return (
    <Page
      title="Settings"
      actions={!app?.campaign && <button onClick={() => go({ kind: 'sessions' })}>Back</button>}
    >
      <Scroll label="Settings">
        <div className="stack loose narrow">
          <section className="stack">
            <h2>Models</h2>
            <p>
              Notarius works without one. A model gives a second opinion, and is sent a transcript only when
              you say so.
            </p>
            <Answered answer={answer}>
              {({ profiles, has_keyring }) => (
                <>
                  <Profiles
                    profiles={profiles.filter(({ from_campaign }) => !from_campaign)}
                    hasKeyring={has_keyring}
                  />
                  <div className="buttons">
                    <button
                      className="primary"
                      onClick={() => openDialog(<ProfileDialog hasKeyring={has_keyring} />)}
                    >
                      Add a model…
                    </button>
                  </div>
                </>
              )}
            </Answered>
          </section>
          <section className="stack">
            <h2>Theme</h2>
            <div className="buttons" role="radiogroup" aria-label="Theme">
              {themes.map(([theme, label]) => (
                <Choice
                  key={theme}
                  group="theme"
                  checked={app?.theme === theme}
                  onChange={attempt(() => ask('app.setTheme', theme))}
                >
                  {label}
                </Choice>
              ))}
            </div>
          </section>
          <button className="link" onClick={() => runCommand('about')}>
            About Notarius {app?.version}
          </button>
        </div>
      </Scroll>
    </Page>
  )
}

function Profiles({ profiles, hasKeyring }: { profiles: ProfileView[]; hasKeyring: boolean }): ReactNode {
  const remove = (name: string): void =>
    openDialog(
      <Dialog title={`Remove ${name}?`} action="Remove" onSubmit={() => change('profiles.remove', { name })}>
        <p>Its key is forgotten too, unless another model is on the same server. Its runs stay.</p>
      </Dialog>,
    )
  return (
    profiles.length > 0 && (
      <table aria-label="Models">
        <tbody>
          {profiles.map((view) => (
            <tr key={view.name}>
              <td>
                <b>{view.name}</b>
              </td>
              <td>
                {view.profile.model}{' '}
                <span className="quiet">
                  at {cloudHostByName(view.profile) ?? new URL(view.profile.base_url).host}
                </span>
              </td>
              <td className="quiet">
                {view.key === 'none' && view.profile.api_key_env
                  ? `Key from ${view.profile.api_key_env}`
                  : keyWords[view.key]}
              </td>
              <td className="end">
                <button onClick={() => openDialog(<ProfileDialog saved={view} hasKeyring={hasKeyring} />)}>
                  Edit…
                </button>{' '}
                <button onClick={() => remove(view.name)}>Remove…</button>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    )
  )
}

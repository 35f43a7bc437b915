import { escapeUTF8 as text } from 'entities'
import { clockTime, sessionLabel } from '../../../shared/cast-words'
import { counted } from '../../../shared/names'
import styles from './page.css?raw'
import type { CampaignRecord, ExportedCast, ExportedSession } from './record'
import { casterOf, unreadNotice } from './wording'

/** One page that loads nothing and runs nothing. */
export function htmlOf({ campaign, sessions }: CampaignRecord): string {
  const casts = sessions.flatMap((session) => session.casts)
  const contents = sessions.map(
    (session, i) => `<a href="#session-${i + 1}">${text(sessionLabel(session))}</a>`,
  )
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${text(campaign)}: spells cast</title>
<style>${styles}</style>
<main>
<h1>${text(campaign)}</h1>
<p class="quiet">${counted(casts.length, 'spell')} cast in ${counted(sessions.length, 'session')}</p>
${tally(casts)}
${sessions.length > 1 ? `<nav aria-label="Sessions">${contents.join('\n')}</nav>` : ''}
${sessions.map(section).join('\n')}
</main>
</html>
`
}

function tally(casts: ExportedCast[]): string {
  const counts = new Map<string, number>()
  for (const { caster, caster_kind } of casts) {
    if (caster !== null && caster_kind !== 'creature') counts.set(caster, (counts.get(caster) ?? 0) + 1)
  }
  const ranked = [...counts].sort(([, a], [, b]) => b - a)
  const rows = ranked.map(
    ([caster, count]) =>
      `<li><span>${text(caster)}</span><i style="width:${(100 * count) / (ranked[0]?.[1] ?? 1)}%"></i><b>${count}</b></li>`,
  )
  return rows.length > 0 ? `<ul class="tally" aria-label="Casts by caster">${rows.join('\n')}</ul>` : ''
}

function section(session: ExportedSession, index: number): string {
  const notice = unreadNotice(session)
  const timed = session.casts.some(({ time }) => time !== null)
  const table = `<table>
<tr>${timed ? '<th>Time</th>' : ''}<th>Caster</th><th>Spell</th></tr>
${session.casts.map((cast) => row(cast, timed)).join('\n')}
</table>`
  return `<section id="session-${index + 1}">
<h2>${text(sessionLabel(session))} <span class="quiet">${text(session.date ?? '')}</span></h2>
${notice === null ? '' : `<p class="notice">${notice}</p>`}
${session.casts.length > 0 ? table : notice === null ? '<p class="quiet">No casts are recorded.</p>' : ''}
</section>`
}

function row(cast: ExportedCast, timed: boolean): string {
  const name = `<b>${text(cast.spell)}</b>${cast.level === null ? '' : ` <span class="quiet">level ${cast.level}</span>`}`
  const spell =
    cast.quote === null
      ? name
      : `<details><summary>${name}</summary><blockquote>${text(cast.quote)}</blockquote></details>`
  const note = cast.note === null ? '' : `<p class="quiet">${text(cast.note)}</p>`
  const time = timed ? `<td class="quiet">${cast.time === null ? '' : clockTime(cast.time)}</td>` : ''
  return `<tr>${time}<td>${text(casterOf(cast))}</td><td>${spell}${note}</td></tr>`
}

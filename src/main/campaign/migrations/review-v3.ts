import * as z from 'zod'
import type { Decision } from '../../../shared/contracts/decision'
import { lookUpParty, type Party } from '../../../shared/contracts/party'
import { nameKey } from '../../../shared/text/names'
import { phrasePattern } from '../../../shared/text/phrase-pattern'

/**
 * Version 3 may hold private moments, which an older Notarius would publish. Its other step needs the party,
 * so the content is only marked here, and `withAddressees` finishes it.
 */
export function reviewV2ToV3(content: unknown): unknown {
  return { ...(content as object), lacks_addressees: true }
}

const namedOnly = z.looseObject({
  caster: z.looseObject({ named: z.string(), heard: z.never().optional(), chosen: z.never().optional() }),
})

/**
 * Runs of version 1 kept only the character that "you cast" came to. Where the lines don't say that name, and
 * just one speaker has ever played the character, it was that speaker who was addressed.
 */
export function withAddressees(
  decisions: Decision[],
  transcripts: { digest: string; speakers: { label: string }[] }[],
  members: Party,
): Decision[] {
  const party = lookUpParty(members)
  return decisions.map((decision) => {
    const fields = namedOnly.safeParse(decision.claim.fields).data
    const character = fields && party.characterNamed(fields.caster.named)
    if (!character) return decision
    const name = phrasePattern(
      [character.name, ...character.aliases].flatMap((each) => each.split(' ')),
      'start',
    )
    if (decision.lines.some(({ text }) => name?.test(text))) return decision
    const hasPlayed = ({ label }: { label: string }): boolean =>
      party.playedBy(label) === character ||
      (members.earlier_roles ?? []).some(
        ({ speaker, played }) =>
          nameKey(speaker) === nameKey(label) &&
          played !== null &&
          party.characterNamed(played) === character,
      )
    const [only, another] =
      transcripts.find(({ digest }) => digest === decision.source_digest)?.speakers.filter(hasPlayed) ?? []
    if (!only || another) return decision
    return { ...decision, claim: { ...decision.claim, fields: { ...fields, caster: { label: only.label } } } }
  })
}

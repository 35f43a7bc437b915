import { bisect } from '../../../shared/bisect'
import { type GlossaryFile, type Sense, senseSchema } from '../../../shared/contracts/glossary'
import type { Party } from '../../../shared/contracts/party'
import { type English, loadEnglish } from '../../../shared/text/english'
import { phraseKey } from '../../../shared/text/words'
import { type GlossaryLookup, lookUpGlossary } from '../lookup'
import { rightSpellingOf } from '../short-names'
import { dismissalKey, type Term } from '../store'
import { findCandidates, type MishearingCandidate, soughtNamesOf } from './candidates'
import { describeCandidates } from './features'
import { chanceOf, chooseMishearings, preferPartyOnNearTies } from './mishearings'
import { findNewNames } from './new-names'
import { type Phrase, type Speech, SpeechReader, type SpokenLine } from './phrases'
import { TABLE_WORDS } from './table-words'
import learntWeights from './weights.data.json'

export interface SuggestionRequest {
  glossary: Pick<GlossaryFile, 'terms' | 'dismissed'>
  party?: Party
  /** Names that belong to the game and not to the campaign, such as the spells'. */
  gameNames?: readonly string[]
  transcripts: AsyncIterable<readonly SpokenLine[]> | Iterable<readonly SpokenLine[]>
}

/** A line, by its index in its transcript, and that transcript's among those that were given. */
export interface ExamplePlace {
  transcript: number
  line: number
}

export interface Suggestions {
  mishearings: {
    term: string
    heard: string
    right: string
    count: number
    chance: number
    examples: ExamplePlace[]
  }[]
  names: { name: string; count: number; examples: ExamplePlace[] }[]
}

export interface CampaignSurvey {
  speech: Speech
  english: English
  glossary: GlossaryLookup
  candidates: MishearingCandidate[]
  /** The terms of the party's characters. */
  heroes: ReadonlySet<Term>
  isSpokenFor: (key: string) => boolean
}

const EXAMPLES = 3
// A phrase that is this likely to be a mishearing is not also offered as a new name.
const CHANCE_THAT_RULES_OUT_A_NAME = 0.4

/** Mishearings of the glossary's and the party's names, and recurring names that neither has. The likeliest first. */
export async function suggest(request: SuggestionRequest): Promise<Suggestions> {
  return suggestionsOf(await surveyCampaign(request), request.glossary.dismissed)
}

export async function surveyCampaign(request: SuggestionRequest): Promise<CampaignSurvey> {
  const english = await loadEnglish()
  const senses = withParty(request.glossary.terms, english, request.party)
  const glossary = lookUpGlossary(senses, english)
  const soughtNames = soughtNamesOf(glossary, english).filter(
    // An alias that is also another term's own name is that term's.
    ({ words, term }) => (glossary.termNamed(words.join(' ')) ?? term) === term,
  )
  const reader = new SpeechReader(glossary, english, new Set(soughtNames.map(({ skeleton }) => skeleton)))
  for await (const lines of request.transcripts) reader.read(lines)
  const { speech } = reader
  // Drafts and deprecated terms are known too, though they are not sought.
  const written = senses.flatMap(({ surface, aliases, avoid }) => [surface, ...aliases, ...avoid])
  const known = new Set([...written, ...TABLE_WORDS, ...(request.gameNames ?? [])].map(phraseKey))
  const isSpokenFor = (key: string): boolean =>
    known.has(key) ||
    (key.endsWith('s') && TABLE_WORDS.includes(key.slice(0, -1))) ||
    key.split(' ').every((word) => speech.speakerWords.has(word))
  return {
    speech,
    english,
    glossary,
    isSpokenFor,
    heroes: new Set(request.party?.characters.flatMap(({ name }) => glossary.termNamed(name) ?? [])),
    candidates: findCandidates(speech, soughtNames, english, isSpokenFor),
  }
}

export function suggestionsOf(
  { speech, english, glossary, candidates, heroes, isSpokenFor }: CampaignSurvey,
  dismissals: GlossaryFile['dismissed'],
  weights: Readonly<Record<string, number>> = learntWeights,
): Suggestions {
  const dismissed = new Set(dismissals.map(dismissalKey))
  const describe = describeCandidates(candidates, speech, english)
  const mishearings = chooseMishearings(
    preferPartyOnNearTies(
      heroes,
      candidates.map((each) => ({ ...each, chance: chanceOf(describe(each), weights) })),
    ),
  ).filter(
    ({ phrase, sought }) =>
      !dismissed.has(dismissalKey({ heard: phrase.written, term: sought.term.surface })),
  )
  const misheard = new Set(
    mishearings
      .filter(({ chance }) => chance >= CHANCE_THAT_RULES_OUT_A_NAME)
      .map(({ phrase }) => phrase.words.join(' ')),
  )
  const isTaken = ({ words, written }: Phrase): boolean =>
    isSpokenFor(words.join(' ')) ||
    dismissed.has(dismissalKey({ heard: written })) ||
    [words.join(' '), ...words].some((part) => misheard.has(part) || glossary.termNamed(part) !== null) ||
    words.every(isSpokenFor)
  return {
    mishearings: mishearings.map(({ phrase, sought, places, chance }) => ({
      term: sought.term.surface,
      heard: phrase.written,
      right: rightSpellingOf(sought.term, phrase.written),
      count: places.length,
      chance: Math.round(chance * 100) / 100,
      examples: examplesAt(speech, places),
    })),
    names: findNewNames(speech, english, isTaken).map(({ phrase, places }) => ({
      name: phrase.written.replace(/^./u, (first) => first.toUpperCase()),
      count: places.length,
      examples: examplesAt(speech, places),
    })),
  }
}

/** The party's members count as terms, unless the glossary has them. */
function withParty(senses: readonly Sense[], english: English, party?: Party): Sense[] {
  const glossary = lookUpGlossary(senses, english)
  const members = [...(party?.characters ?? []), ...(party?.creatures ?? [])]
    .filter(({ name }) => glossary.termNamed(name) === null)
    .flatMap(
      ({ name, aliases }) => senseSchema.safeParse({ surface: name, kind: 'person', aliases }).data ?? [],
    )
  return [...senses, ...members]
}

/** Spread over the campaign, from the first use to the last. */
function examplesAt({ lineStarts, transcriptStarts }: Speech, places: number[]): ExamplePlace[] {
  const spread = Array.from(
    { length: EXAMPLES },
    (_, i) => places[Math.round((i * (places.length - 1)) / (EXAMPLES - 1))] ?? 0,
  )
  return [...new Set(spread.map((place) => indexOfRangeAt(lineStarts, place)))].map((line) => {
    const transcript = indexOfRangeAt(transcriptStarts, line)
    return { transcript, line: line - (transcriptStarts[transcript] ?? 0) }
  })
}

function indexOfRangeAt(starts: readonly number[], place: number): number {
  return bisect(starts.length, (at) => (starts[at] ?? 0) > place) - 1
}

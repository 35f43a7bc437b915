const TALK = [
  'The towpath bends past a row of shuttered boathouses.',
  'Somebody has chalked a heron on every third door.',
  'Rain drums on the awning while the clerk counts his coins.',
  'A barge slides by with nobody at the tiller.',
]

/** Lines in which nothing is cast. Each is different, and `from` makes them differ from another stretch. */
export function chatter(count: number, from = 0, speaker = 'GM') {
  return Array.from(
    { length: count },
    (_, i) => `${speaker}: ${TALK[i % TALK.length]} The bell tolls ${from + i} times.`,
  )
}

/** Four casts, far enough apart that each needs a scroll. */
export const lockScene = [
  'GM: The lock gates groan, and three smugglers step out of the fog.',
  'Ada: I cast Magic Missile at the one with the lantern.',
  ...chatter(60),
  'Bram: I cast Cure Wounds on the ferry boy at second level.',
  ...chatter(60, 100),
  'Ada: I cast Fog Cloud over the whole weir.',
  ...chatter(60, 200),
  'Bram: I cast Bless on all three of us.',
  'Ada: A ring of frost spreads from my hand across the deck.',
  'GM: They break and run for the boats.',
]

export const lockCasts = [
  'To review: Magic Missile by Ada',
  'To review: Cure Wounds level 2 by Bram',
  'To review: Fog Cloud by Ada',
  'To review: Bless by Bram',
]

export const text = (lines: string[]) => `${lines.join('\n')}\n`

export const cellarScene = [
  'GM: The cellar smells of tar and old apples.',
  'Ada: I cast Sending to reach the harbour master.',
  'GM: He answers at once, and he sounds frightened.',
  'Bram: I cast Bless before we go down.',
  'GM: The stairs creak under you.',
]

/** Another evening with two casts. One that repeated the cellar's lines would be passed over as its twin. */
export const atticScene = [
  ...chatter(3),
  'Ada: I cast Mage Hand to lift the trapdoor.',
  'GM: Dust falls on your hat, and a pigeon flaps out.',
  'Bram: I cast Cure Wounds on the pigeon.',
]

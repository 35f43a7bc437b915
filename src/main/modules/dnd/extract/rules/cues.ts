// Phrases around a mention that tell what the table made of it. They are matched on words joined by spaces.

export function phrases(alternatives: string): RegExp {
  return new RegExp(` (?:${alternatives.replace(/\s*\n\s*/g, '|')}) `)
}

export const CUES = {
  save: phrases(`saving throws?|(dex|dexterity|wisdom|wis|con|constitution|strength|charisma|intelligence) saves?
    make a save|dc|fails?|failure|succeeds?`),
  attack: phrases(
    'roll (to hit|for attack|an attack|the attack|your attack)|spell attack|to hit|hits|misses',
  ),
  damage: phrases('roll (the |your |for )?damage|points of|damage|\\d*d(4|6|8|10|12)s?'),
  healing: phrases('heals?|healed|hit points|regains?|healing'),
  slot: phrases('level|slots?|upcast'),
  action: phrases('bonus action|my action|an action|reaction|my turn'),
  prompt:
    phrases(`you are up|your turn|your go|s turn|what (do|would) you (want to |like to )?do|what are you doing
    brings us to|top of the round|anything else`),
  turnOver: phrases('(ends?|finishes|that is) (your|my) (turn|go)|you are up|next up|brings us to'),
  narration:
    phrases(`(as )?you (cast|finish|complete|release|reach|concentrate|focus|feel|watch|see|sense|begin)
    mark (that|it) off|energy|arcane|divine|glow|appears?`),
  consent: phrases('go for it|go ahead|sure|you can|you may|you do|absolutely|of course'),
  refusal: phrases(`you can not|can not (do|cast|use)|not this (turn|round)|out of range|too far|not your turn
    you already (used|cast)|(will|would|does) not work|you do not have|only cast (one|a cantrip)|not yet|afraid not
    you do not see|is an action|an action to cast|both (of those )?(are )?concentration|unfortunately|no you (can|do|have)`),
  retraction:
    phrases(`never ?mind|scratch that|take (that|it) back|changed? my mind|wait no|no wait|actually no
    on second thought|forget (it|that)|i (will|am) not( going to)? (do|cast|doing|casting)|i can not|cancel that
    i lied|redact|no (i am|i will) (just|going)|actually (i will|i am going|instead)|then i will not|no no`),
  instead: phrases('instead|rather'),
  recap:
    phrases(`earlier|yesterday|last (time|week|session|night|round|turn|game|fight)|ago|(rounds?|turns?) back
    remember|previously|this morning|already`),
  later: phrases('tomorrow|later|next (time|turn|round)|in the morning|if|in case|when we|once we'),
  lasting: phrases('still|concentrat(ion|ing|e)|lasts?|wears off|fades|ends|gone|there goes|active|drops?'),
  rules:
    phrases(`how (long|far|many|much|does)|what (is|does)|range|does (it|that)|would (it|that)|works?|count
    says|means|radius`),
  stock: phrases('prepared?|i have|i know|left|learn(ed)?|spell ?book|list'),
  regret: phrases('shame|wish|if only|too bad|pity|should have|would have|could have'),
  again: phrases('again|another|once more|one more|recast|same thing'),
  target: phrases('(on|at) (him|her|them|it|myself|you|the|that|this|us|everyone|everybody)'),
  item: phrases('wand|scroll|ring|staff|charges?|potion'),
  readied: phrases('hold(ing)?|ready|readying'),
  joke: phrases('laughter|kidding|joke|joking'),
}

export type Cue = keyof typeof CUES

const ALL_CUES = Object.entries(CUES) as [Cue, RegExp][]

export function cuesIn(words: readonly string[]): Cue[] {
  if (words.length === 0) return []
  const text = ` ${words.join(' ')} `
  return ALL_CUES.filter(([, pattern]) => pattern.test(text)).map(([cue]) => cue)
}

/** Words of the rules and of the tools that tables play with. Speech recognition gives them capitals, as it does names. */
export const TABLE_WORDS: readonly string[] = `
  artificer barbarian bard cleric druid fighter monk paladin ranger rogue sorcerer warlock wizard
  strength dexterity constitution intelligence wisdom charisma dex con str cha wis int
  acrobatics arcana athletics deception insight intimidation investigation perception persuasion stealth sleight
  aasimar dragonborn dwarf dwarves dwarven dwarvish elf elves elven elvish gnome gnomish goliath halfling orc orcish tiefling
  goblin hobgoblin kobold bugbear gnoll drow fey undead abyssal celestial draconic infernal primordial sylvan undercommon
  cantrip crit nat necrotic radiant bludgeoning eldritch bardic smite darkvision multiattack metamagic wildshape ki
  longsword shortsword greatsword greataxe longbow shortbow warhammer quarterstaff spellcasting spellcaster spellbook homebrew
  discord zoom foundry youtube google twitch reddit patreon spotify chatgpt internet wi fi
  monday tuesday wednesday thursday friday saturday sunday christmas english jesus christ
  mm mmm hmm hm mhm uh um huh ooh oof yep yup nah alrighty yay woohoo gotcha
`
  .trim()
  .split(/\s+/)

const times = (count: number, lines: (i: number) => string[]) =>
  Array.from({ length: count }, (_, i) => lines(i)).flat()

/** An evening on which `host` calls for the rolls, and each player answers to a character's name and casts once. */
export function evening(
  n: number,
  host: string,
  players: Record<string, [character: string, spell: string]>,
) {
  return Object.entries(players).flatMap(([label, [character, spell]]) => [
    ...times(8, (i) => [
      `${host}: You see milestone ${n}x${i} by the ditch. Your move, ${character}.`,
      `${label}: I walk on past heron ${n}x${i} and look about.`,
    ]),
    `${label}: I cast ${spell}.`,
    `${host}: It works.`,
  ])
}

export const CHARACTER_NOTES = {
  'Party/Player characters/Ilse Varrow.md':
    '---\nplayer: Zoe\nclass: Cleric (Light)\nlevel: 5\n---\nA healer.\n',
  'Party/Player characters/Wrenna.md': '# Wrenna\n*Halfling bard*\n\n## Story\nShe once met a wizard.\n',
  'Party/Player characters/Brannoc.md': '# Brannoc\n*Dwarf wizard*\n',
  'Places/Gallow Mill.md': '---\ntype: location\n---\nA mill.\n',
}

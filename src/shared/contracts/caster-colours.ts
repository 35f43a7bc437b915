import * as z from 'zod'
import type { Caster } from './review'

/** `mark` fills dots and bars. `text` has the contrast that small writing needs on the theme's paper. */
interface Shades {
  mark: string
  text: string
}

export interface CasterColour {
  light: Shades
  dark: Shades
}

function colour(lightMark: string, lightText: string, darkMark: string, darkText: string): CasterColour {
  return { light: { mark: lightMark, text: lightText }, dark: { mark: darkMark, text: darkText } }
}

/** The first eight are the easiest to tell apart. The rest serve a party that has had more members. */
const PARTY_COLOURS = [
  colour('#2f6fd0', '#1f55a8', '#5b9bf0', '#93befa'), // blue
  colour('#e8801c', '#8f4700', '#f0953a', '#f7b578'), // orange
  colour('#2f9a4f', '#1a6631', '#4fb96e', '#86d69d'), // green
  colour('#e060ab', '#9e246d', '#ee82c2', '#f5a6d3'), // pink
  colour('#7040bd', '#6236ad', '#a27cf0', '#c5adf9'), // violet
  colour('#25b5c9', '#08616f', '#48cfdf', '#7ddae6'), // cyan
  colour('#d9b81c', '#685700', '#e8d44d', '#e3d576'), // gold
  colour('#c4302b', '#a6231e', '#ea5750', '#fa9d96'), // red
  colour('#9bc53d', '#48610e', '#b3dc5c', '#c0de85'), // lime
  colour('#7d4f28', '#714420', '#b07c4f', '#d9b28f'), // brown
  colour('#263672', '#263672', '#b4bffa', '#c6cefb'), // navy
  colour('#0d6e62', '#0b5e54', '#23998a', '#72cdbf'), // pine
]

/** Muted, so that the party stands out. */
const CREATURE_COLOURS = [
  colour('#6b8399', '#46596b', '#8099b0', '#aabccd'),
  colour('#a88a6a', '#6a5238', '#b39573', '#cfb89e'),
  colour('#7d9678', '#475d43', '#8aa585', '#adc3a9'),
  colour('#a37f97', '#6d4b62', '#b08ca4', '#ceb2c5'),
  colour('#635c85', '#554e78', '#8b83b3', '#bab4d8'),
  colour('#7fa9a8', '#3b5e5d', '#93bdbc', '#a5c8c7'),
  colour('#aaa56c', '#5c592c', '#bdb87f', '#c6c295'),
  colour('#8c5c57', '#764a45', '#ab7771', '#d6b0ab'),
]

const NOBODY = colour('#b5aca0', '#62584e', '#6d655c', '#b0a69a')

/** The names in the order in which they take their colours. */
export const colourOrderSchema = z.object({ party: z.array(z.string()), creatures: z.array(z.string()) })
export type ColourOrder = z.infer<typeof colourOrderSchema>

/**
 * The party's characters come first, as its file lists them, so a new session changes none of their colours.
 * `casters` are those of the whole campaign's record, in the order of play.
 */
export function colourOrder(characters: readonly string[], casters: Iterable<Caster>): ColourOrder {
  const [party, creatures] = [new Set(characters), new Set<string>()]
  for (const { name, kind } of casters) if (name !== null) (kind === 'creature' ? creatures : party).add(name)
  return { party: [...party], creatures: [...creatures] }
}

/** A caster's colour, which is the same on every screen and on the players' page. */
export function casterColour(order: ColourOrder, { name, kind }: Caster): CasterColour {
  if (name === null) return NOBODY
  const [names, colours] =
    kind === 'creature' ? [order.creatures, CREATURE_COLOURS] : [order.party, PARTY_COLOURS]
  const place = names.indexOf(name)
  if (place >= 0) return colours[place % colours.length] ?? NOBODY
  // A speaker who has cast nothing gets a muted colour, which leaves each bright one to a single caster.
  const hash = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 7)
  return CREATURE_COLOURS[hash % CREATURE_COLOURS.length] ?? NOBODY
}

import * as z from 'zod'

export const OVERLAY_VERSION = 'notarius.dnd.spell-catalog-overlay.v1'
export const RULESET = 'dnd-5e-2014'

const trimmed = z
  .string()
  .refine((text) => text.trim() !== '', { error: 'must not be empty', abort: true })
  .refine((text) => text === text.trim(), 'must not begin or end with white space')

export const overlaySchema = z.strictObject({
  schema_version: z.literal(OVERLAY_VERSION),
  catalogs: z
    .array(
      z.strictObject({
        id: trimmed,
        ruleset: z.literal(RULESET),
        source: z.strictObject({
          title: trimmed,
          version: z.string().optional(),
          url: z.string().optional(),
          license: z.string().optional(),
        }),
        spells: z
          .array(z.strictObject({ name: trimmed, aliases: z.array(trimmed).optional() }))
          .min(1, 'needs at least one spell'),
      }),
    )
    .min(1, 'needs at least one catalog'),
})
export type Overlay = z.infer<typeof overlaySchema>
export type OverlayCatalog = Overlay['catalogs'][number]
export type OverlaySpell = OverlayCatalog['spells'][number]

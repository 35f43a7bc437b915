import { glossaryUrn, type Term } from './store'

export interface GlossaryLayer {
  generated_by: 'glossary-drg-builder-v1'
  nodes: { urn: string; kind: 'glossary'; label: string }[]
  edges: { source: string; target: string; relation: 'vocabulary' }[]
}

/** A node for each term, and an edge to it from each action, named as `extract/dnd/spells` is. */
export function buildGlossaryLayer(terms: readonly Term[], actions: readonly string[]): GlossaryLayer {
  const nodes = terms.map(({ surface }) => ({
    urn: glossaryUrn(surface),
    kind: 'glossary' as const,
    label: surface,
  }))
  return {
    generated_by: 'glossary-drg-builder-v1',
    nodes,
    edges: nodes.flatMap(({ urn }) =>
      actions.map((action) => ({ source: `action:${action}`, target: urn, relation: 'vocabulary' as const })),
    ),
  }
}

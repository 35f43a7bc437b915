/** Raise it with any change to the rules or the weights that can change a result, so that old runs go stale. */
export const RULES_VERSION = 5

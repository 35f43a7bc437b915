import { Component, type ReactNode } from 'react'
import { type Failure, toFailure } from '../../shared/contracts/errors'
import { Failed } from '../widgets/States'

/** A screen that breaks leaves the rest of the window usable. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { failure: Failure | null }> {
  override state: { failure: Failure | null } = { failure: null }

  static getDerivedStateFromError(error: unknown): { failure: Failure } {
    return { failure: toFailure(error) }
  }

  override render(): ReactNode {
    return this.state.failure ? <Failed failure={this.state.failure} /> : this.props.children
  }
}

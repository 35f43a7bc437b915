import { Agent, type Dispatcher, EnvHttpProxyAgent, ProxyAgent } from 'undici'
import { NotariusError } from '../../shared/contracts/errors'
import { limits } from '../../shared/contracts/limits'
import { isOnThisNetwork } from '../../shared/contracts/server-address'

/**
 * The way to a server: direct on this network, and otherwise through the system's proxy or the one that
 * HTTPS_PROXY, HTTP_PROXY and NO_PROXY choose.
 */
export function dispatcherFor(
  baseUrl: string,
  systemProxy: string | null,
  connectTimeout: number,
): Dispatcher {
  const options = { connectTimeout, maxResponseSize: limits.replyBytes }
  // Many proxies refuse to tunnel plain HTTP, and forward it instead.
  const proxied = { ...options, proxyTunnel: false }
  let agent: Dispatcher
  try {
    if (isOnThisNetwork(baseUrl)) agent = new Agent(options)
    else
      agent = systemProxy ? new ProxyAgent({ ...proxied, uri: systemProxy }) : new EnvHttpProxyAgent(proxied)
  } catch {
    // The address stays out of the message, as it may hold a password.
    throw new NotariusError(
      'proxy_refused',
      "The proxy's address can't be used. In the system's settings, HTTPS_PROXY or HTTP_PROXY, write it as http://host:port.",
    )
  }
  // Left alone, undici gives up on a slow model after five minutes.
  return agent.compose(
    (dispatch) => (request, handler) => dispatch({ ...request, headersTimeout: 0, bodyTimeout: 0 }, handler),
  )
}

const LOOPBACK = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/
// Private IPv4 ranges (Tailscale's among them), private IPv6 ones, and names that no public DNS answers.
const PRIVATE =
  /^((10\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01])|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.\d+\.\d+|\[f[cde].*\]|[^.[]+|.*\.(local|lan|internal|home\.arpa))$/

export function isOnThisComputer(baseUrl: string): boolean {
  return LOOPBACK.test(new URL(baseUrl).hostname)
}

/** This computer counts as a part of its network. */
export function isOnThisNetwork(baseUrl: string): boolean {
  return isOnThisComputer(baseUrl) || PRIVATE.test(new URL(baseUrl).hostname)
}

/** An address typed without its scheme gets http on this network, and https anywhere else. */
export function withScheme(typed: string): string {
  const address = typed.trim()
  const plain = `http://${address}`
  if (/^[a-z][\w+.-]*:(?!\d)|^\//i.test(address) || !URL.canParse(plain)) return address
  return isOnThisNetwork(plain) ? plain : `https://${address}`
}

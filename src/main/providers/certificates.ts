import tls from 'node:tls'
import { once } from 'es-toolkit'

/** Node has both from 22.19 on. The command line may run on an older one. */
interface CertificateStores {
  getCACertificates?: (store: 'default' | 'system') => string[]
  setDefaultCACertificates?: (certificates: string[]) => void
}

/** An antivirus program that scans HTTPS puts its root in the system's store, which Node doesn't read unasked. */
export const trustSystemCertificates: () => void = once(() => {
  const { getCACertificates: read, setDefaultCACertificates: trust } = tls as CertificateStores
  try {
    if (read && trust) trust([...read('default'), ...read('system')])
  } catch {
    // A store that can't be read leaves Node's own roots, which serve everyone else.
  }
})

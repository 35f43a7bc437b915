import { isUtf8 } from 'node:buffer'

/** Text as people save it, with no BOM and with LF line endings. */
export async function decodeText(bytes: Uint8Array): Promise<string> {
  const text = await decode(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength))
  return text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n')
}

async function decode(bytes: Buffer): Promise<string> {
  if (isUtf8(bytes)) return bytes.toString('utf8')
  const [{ detect }, iconv] = await Promise.all([import('chardet'), import('iconv-lite')])
  const detected = detect(bytes)
  return iconv.default.decode(bytes, detected?.startsWith('UTF') ? detected : 'windows-1252')
}

// A baseline that finds nothing: it only starts Node, reads a transcript, cuts it into words and hashes it.
const { hash } = process.getBuiltinModule('node:crypto')
const { readFileSync } = process.getBuiltinModule('node:fs')

const transcript = readFileSync(process.argv[2], 'utf8')
const words = transcript.toLowerCase().match(/[a-z']+/g) ?? []
console.log(`${words.length} words, ${hash('sha256', transcript)}`)

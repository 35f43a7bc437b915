// Loaded into a measured process, which alone knows its own peak.
process.on('exit', () => console.error(`peak ${process.resourceUsage().maxRSS} KiB`))

// Loaded before the CLI: at exit, prints the most memory that the process held, in kilobytes.
/* global process */
process.on('exit', () => process.stderr.write(`\n${process.resourceUsage().maxRSS}`));

import { chmodSync } from 'node:fs';
import { scratchFolder } from './scratch';

/** A stand-in that notes how it was started, then runs `body`. test/models/real-agents has the real programs. */
export function standIn(name: string, body: string, version = '0.177.4') {
  const bin = scratchFolder({
    [name]: `#!${process.execPath}
const fs = require('fs'), args = process.argv.slice(2), print = (value) => console.log(JSON.stringify(value));
if (args[0] === '--version') return console.log('codex-cli ${version}');
if (args[0] === 'mcp') return print([{ name: 'my.server' }]);
const schema = args.includes('--output-schema') && JSON.parse(fs.readFileSync(args[args.indexOf('--output-schema') + 1], 'utf8'));
const seen = { args, schema, pid: process.pid, cwd: process.cwd(), env: process.env, input: fs.readFileSync(0, 'utf8') };
fs.writeFileSync(__dirname + '/' + process.pid, JSON.stringify(seen));
fs.renameSync(__dirname + '/' + process.pid, __dirname + '/seen.json');
${body}`,
  });
  chmodSync(bin.path(name), 0o755);
  return { ...bin, seen: () => JSON.parse(bin.read('seen.json')) };
}

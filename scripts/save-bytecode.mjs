// Loaded before the CLI during the build: at exit, saves the bytecode of each chunk with the functions that have run.
import { writeFileSync } from 'node:fs';
import vm from 'node:vm';

const scripts = new Map();

vm.Script = class extends vm.Script {
  constructor(source, options) {
    super(source, options);
    scripts.set(options.filename, this);
  }
};

process.on('exit', () => {
  for (const [filename, script] of scripts) writeFileSync(`${filename}.bytecode`, script.createCachedData());
});

// Loaded before the CLI by hard-conditions.test.ts, which sets one of these variables.
/* global process, require, Buffer */
/* eslint-disable @typescript-eslint/no-require-imports */
const { subscribe } = require('node:diagnostics_channel');
const fs = require('node:fs');

const { KILL_IN_WRITE, FULL_DISK, WITHOUT_PRIVILEGE, LIST_WORK } = process.env;

// The first write to a file with this in its path gets half way, leaves a mark and is killed.
if (KILL_IN_WRITE) {
  const { open, write } = fs;
  const paths = new Map();
  fs.open = (path, ...rest) =>
    open(path, ...rest.slice(0, -1), (error, file) => (paths.set(file, path), rest.at(-1)(error, file)));
  fs.write = (file, bytes, ...rest) => {
    if (!paths.get(file)?.includes(KILL_IN_WRITE)) return write(file, bytes, ...rest);
    fs.writeSync(file, Buffer.concat([bytes.subarray(0, bytes.length >> 1), Buffer.from('<torn>')]));
    return process.kill(process.pid, 'SIGKILL');
  };
}

// A limit on file size stands in for a full disk. Unlike that, it also sends a signal, which nobody may hear.
if (FULL_DISK) {
  for (const method of ['on', 'once']) {
    const listen = process[method];
    process[method] = (event, listener) => (event === 'SIGXFSZ' ? process : listen.call(process, event, listener));
  }
}

// Root may write whatever a file's mode says.
if (WITHOUT_PRIVILEGE && process.getuid() === 0) process.setuid(Number(WITHOUT_PRIVILEGE));

// Each file that is read at once, as the CLI's chunks are, and each program that is started.
if (LIST_WORK) {
  const { readFileSync } = fs;
  const work = { files: [], programs: 0 };
  fs.readFileSync = (path, ...rest) => (work.files.push(path), readFileSync(path, ...rest));
  subscribe('child_process', () => work.programs++);
  process.on('exit', () => fs.writeFileSync(LIST_WORK, JSON.stringify(work)));
}

/* global require, exports, process */
/* eslint-disable @typescript-eslint/no-require-imports */
// What the extension host runs. Its console is out of reach under code-server, so it reports through files.
const { appendFileSync, writeFileSync } = require('node:fs');
const { format } = require('node:util');

exports.run = async () => {
  const { files, log, result } = JSON.parse(process.env.PLANPROOF_SUITE);
  const print = (...parts) => appendFileSync(log, `${format(...parts)}\n`);
  try {
    require('tsx/cjs');
    const { default: Mocha } = await import('mocha');
    Mocha.reporters.Base.consoleLog = print;
    const mocha = new Mocha({ timeout: 90_000, forbidOnly: true, forbidPending: true, failZero: true });
    for (const file of files) mocha.addFile(file);
    writeFileSync(result, `${await new Promise((resolve) => mocha.run(resolve))}`);
  } catch (error) {
    print(error);
    writeFileSync(result, '1');
  }
};

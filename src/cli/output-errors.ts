import { fstatSync, writeFileSync } from 'node:fs';
import { causeOf, errorCode } from '../base/errors';

/** A result that does not reach stdout whole ends the process as a crash does, whatever the verdict was. */
export function failOnLostOutput(): void {
  const { stdout, stderr } = process;
  // Node takes a short write to a file, as on a disk that fills, for a whole one.
  if (fstatSync(stdout.fd).isFile()) {
    stdout._write = (bytes: Buffer, _encoding, done) => {
      try {
        writeFileSync(stdout.fd, bytes);
      } catch (error) {
        return done(error as Error);
      }
      done();
    };
  }
  // A reader such as `head` may close the pipe early.
  stdout.on('error', (error) => {
    if (errorCode(error) !== 'EPIPE') throw new Error(`the result could not be written: ${causeOf(error)}`);
  });
  // A lost message does not change the result.
  stderr.on('error', () => undefined);
}

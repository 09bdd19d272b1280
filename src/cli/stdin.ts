import { megabytes } from '../base/limits';
import { decodeWholly } from '../base/text-file';

/** All of stdin as text. Stops reading as soon as it is past `maxBytes`. */
export async function readStdin(maxBytes: number): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > maxBytes) throw new Error(`it is larger than the limit of ${megabytes(maxBytes)}`);
    chunks.push(chunk);
  }
  return decodeWholly(Buffer.concat(chunks));
}

// V8 checks little of saved bytecode: it takes that of another Node, or of another source of the same length, and then
// misbehaves. So bytecode is kept by the Node that made it, behind a digest of itself and its source.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cachePath } from '../base/home';

const DIGEST_BYTES = 20;
/** The bytecode of another Node or another Planproof is removed once it is this old. */
const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

// The executable's size tells two builds of one version apart, such as a distribution's and Node's own.
const RUNTIME = [process.version, process.platform, process.arch, statSync(process.execPath).size].join('-');
const built = join(__dirname, 'bytecode', RUNTIME);

/** Set by the build, which saves beside the bundle. */
export const isBuilding = process.env.PLANPROOF_BUILDING === '1';

/** The build's bytecode is for the builder's Node. Any other Node keeps its own in the user's cache. */
export const isBuiltForThisNode = isBuilding || existsSync(built);

const folder = (): string =>
  isBuiltForThisNode ? built : cachePath('bytecode', `${process.env.PLANPROOF_VERSION}-${RUNTIME}`);

export function readBytecode(chunk: string, source: Buffer): Buffer | undefined {
  try {
    const saved = readFileSync(join(folder(), `${chunk}.bytecode`));
    const bytecode = saved.subarray(DIGEST_BYTES);
    return digestOf(source, bytecode).equals(saved.subarray(0, DIGEST_BYTES)) ? bytecode : undefined;
  } catch {
    return undefined;
  }
}

/** Outside the build a failure is ignored, since it costs only time. */
export function saveBytecode(chunks: readonly { chunk: string; source: Buffer; bytecode: () => Buffer }[]): void {
  try {
    if (mkdirSync(folder(), { recursive: true })) removeOldFolders();
    for (const { chunk, source, bytecode } of chunks) {
      const [path, bytes] = [join(folder(), `${chunk}.bytecode`), bytecode()];
      // Two processes may write this at once; the digest then fails, and the next run saves again.
      writeFileSync(`${path}.part`, Buffer.concat([digestOf(source, bytes), bytes]));
      renameSync(`${path}.part`, path);
    }
  } catch (error) {
    if (isBuilding) throw error;
  }
}

function removeOldFolders(): void {
  const parent = dirname(folder());
  for (const other of readdirSync(parent).map((name) => join(parent, name)))
    if (Date.now() - statSync(other).mtimeMs > KEPT_MS) rmSync(other, { recursive: true, force: true });
}

function digestOf(source: Buffer, bytecode: Buffer): Buffer {
  return createHash('sha1').update(source).update(bytecode).digest();
}

import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { readFile, stat } from 'node:fs/promises';
import { causeOf, errorCode, PlanproofError } from './errors';
import { LIMITS, megabytes } from './limits';

/** A person's file as it was read. `text` has no byte order mark and keeps its line endings. */
export interface TextFile {
  readonly path: string;
  readonly text: string;
  readonly bytes: Buffer;
  readonly savedAt: Date;
}

/** UTF-8, or UTF-16 where a byte order mark says so. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, 'utf-8');
}

/** `text` in the encoding of `like`, with its byte order mark. */
export function encodeText(text: string, like: Uint8Array = new Uint8Array()): Buffer {
  const encoding = getBOMEncoding(like);
  if (!encoding) return Buffer.from(text);
  const bytes = Buffer.from(`\uFEFF${text}`, encoding === 'utf-8' ? 'utf8' : 'utf16le');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}

/** Refuses bytes that would not survive being decoded and written back. */
export function decodeWholly(bytes: Buffer): string {
  const text = decodeText(bytes);
  if (text.includes('\0') || !encodeText(text, bytes).equals(bytes)) {
    throw new Error('it is not text in UTF-8, or in UTF-16 with a byte order mark; save it as UTF-8');
  }
  return text;
}

/** Undefined where there is no such file; any other failure names the file and the cause. */
export async function readTextFile(path: string, maxBytes: number = LIMITS.planBytes): Promise<TextFile | undefined> {
  try {
    const info = await stat(path);
    if (info.isDirectory()) throw new Error('it is a folder');
    if (!info.isFile()) throw new Error('it is not a regular file');
    if (info.size > maxBytes) throw new Error(`it is larger than the limit of ${megabytes(maxBytes)}`);
    const bytes = await readFile(path);
    return { path, text: decodeWholly(bytes), bytes, savedAt: info.mtime };
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined;
    throw new PlanproofError('unreadable', `Cannot read ${path}: ${causeOf(error)}.`, { cause: error });
  }
}

export function lineEndingOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}

/** With `\n` for every line ending. */
export function withNewlines(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

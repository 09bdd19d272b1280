import { parse } from 'smol-toml';

/** Undefined where the text is not TOML. */
export function parseToml(text: string | undefined): unknown {
  try {
    return text === undefined ? undefined : parse(text);
  } catch {
    return undefined;
  }
}

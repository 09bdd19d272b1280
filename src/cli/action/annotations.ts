import type { Result } from 'sarif';

const COMMANDS = { error: 'error', warning: 'warning', note: 'notice', none: 'notice' } as const;

const escaped = (text: string, marks: RegExp): string => text.replace(marks, encodeURIComponent);

/** A workflow command of one line. No text or file name can end it, or start another. */
export function annotation(level: Result['level'], text: string, properties: Record<string, unknown> = {}): string {
  const pairs = Object.entries(properties).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}=${escaped(String(value), /[%\r\n:,]/g)}`,
  );
  return `::${COMMANDS[level ?? 'warning']} ${pairs.join(',')}::${escaped(text, /[%\r\n]/g)}`;
}

export function annotationOf({ level, message, locations, ruleId }: Result): string {
  const { artifactLocation, region } = locations?.[0]?.physicalLocation ?? {};
  const file = artifactLocation?.uri && decodeURIComponent(artifactLocation.uri);
  return annotation(level, message.text ?? '', { file, line: region?.startLine, title: ruleId });
}

// A plan edits one file many times, and each edit leaves most of its outline as it was.
import { textCache } from '../base/text-cache';
import { differingPart, encloses, overlaps, type Span } from '../base/text-edit';
import type { Declaration, Outline } from './outline';

/** With more, holding each declaration against each error costs more than reading it again. */
const MOST_ERRORS = 100;
/** The last version of each of the files that were outlined last. */
const lastVersions = textCache<string, { readonly text: string; readonly outline: Outline }>({ max: 50 });

/**
 * Outlines a file with the help of its last version. `read` gets the outermost declarations whose text is the same and
 * had no syntax error, at their new places. It may take those over that its parser finds there too.
 */
export function outlineAfterEdit(
  path: string,
  text: string,
  read: (untouched: readonly Declaration[]) => Outline,
): Outline {
  const last = lastVersions.get(path);
  const outline = read(
    last && last.outline.errors.length <= MOST_ERRORS ? untouchedIn(last.outline, last.text, text) : [],
  );
  lastVersions.set(path, { text, outline });
  return outline;
}

/** The same for one declaration in two outlines of one text. */
export function placeOf({ start, end, nameAt }: Pick<Declaration, 'start' | 'end' | 'nameAt'>): string {
  return `${start} ${nameAt} ${end}`;
}

function untouchedIn({ declarations, errors }: Outline, old: string, text: string): Declaration[] {
  const edited = differingPart(old, text);
  const among = (all: readonly Declaration[]): Declaration[] =>
    all.flatMap((one) => {
      const isSound = !errors.some((error) => overlaps(one, error) || encloses(one, error));
      if (isSound && one.end < edited.start) return one;
      return isSound && one.start > edited.end ? moved(one, text.length - old.length) : among(one.children);
    });
  return among(declarations);
}

function moved(declaration: Declaration, by: number): Declaration {
  const { start, end, nameAt, parameters, body, children } = declaration;
  const span = (part: Span): Span => ({ start: part.start + by, end: part.end + by });
  return {
    ...declaration,
    start: start + by,
    end: end + by,
    nameAt: nameAt + by,
    ...(parameters && { parameters: span(parameters) }),
    ...(body && { body: span(body) }),
    children: children.map((child) => moved(child, by)),
  };
}

import { cached } from '../base/collections';
import { type Code, lineBefore } from '../codebase/lexical';
import { isDistinctive } from './likeness';

/** A name that code calls or reads from, alone or as a member of `receiver`. */
export interface Use {
  readonly name: string;
  readonly at: number;
  readonly receiver?: string;
}

export const CONSTANT = /^[A-Z][A-Z\d]+(?:_[A-Z\d]+)+$/;
const uses = new WeakMap<Code, readonly Use[]>();

export function usesIn(code: Code): readonly Use[] {
  return cached(uses, code, () => {
    const bare = code.bare();
    return [...bare.matchAll(/(?<![\w$@#])[A-Za-z]\w{3,}/g)].flatMap(({ 0: name, index: at }): Use[] => {
      const [before, after] = [
        bare.slice(Math.max(0, at - 60), at),
        bare.slice(at + name.length, at + name.length + 3),
      ];
      const isCalled = after.startsWith('(');
      if (!/(?:[^.]\.|->|::)$/.test(before)) {
        return isCalled || CONSTANT.test(name) || (isDistinctive(name) && /^\??\.\w/.test(after)) ? [{ name, at }] : [];
      }
      const receiver = /(\w+)[?!]?(?:\.|->|::)$/.exec(before)?.[1];
      const isRead = isDistinctive(name) && !/^ ?=[^=]/.test(after);
      return receiver && (isCalled || isRead || /^[A-Z]/.test(receiver)) ? [{ name, at, receiver }] : [];
    });
  });
}

/** `this` in a fragment is the class of the file that it goes into, where that has only one. */
export function receiverType(receiver: string, code: Code, home: Code | undefined): string | undefined {
  if (receiver !== 'this' && receiver !== 'self') return typeOf(receiver, code) ?? (home && typeOf(receiver, home));
  const classes = home && !/\bclass |\bimpl\b/.test(code.bare()) ? [...home.bare().matchAll(/\bclass (\w+)/g)] : [];
  return classes.length === 1 ? classes[0]?.[1] : undefined;
}

const types = new WeakMap<Code, Map<string, string | undefined>>();

/** The one type that the code gives a name, by annotation or construction. A capitalised receiver is a type itself. */
function typeOf(receiver: string, code: Code): string | undefined {
  if (/^[A-Z]\w*[a-z]/.test(receiver)) return receiver;
  return cached(
    cached(types, code, () => new Map()),
    receiver,
    () => {
      const bare = code.bare();
      const found = new Set(
        code.offsetsOf(receiver).flatMap((at) => {
          const after = bare.slice(at + receiver.length, at + receiver.length + 80);
          const declared =
            /^(?:[?!]?: (?:&(?:mut )?)?([A-Z]\w+)(?=[,;)\n]| [={])| :?= (?:new |&)([A-Z]\w+)[({])/.exec(after) ??
            (code.language === 'go' ? /^ \*?([A-Z]\w+)(?=[,)\n])/.exec(after) : undefined) ??
            (/^(?:java|c-sharp)$/.test(code.language ?? '')
              ? /\b([A-Z]\w+) $/.exec(lineBefore(bare, at))
              : undefined) ??
            (code.language === 'python' ? /^ = ([A-Z]\w+)\(/.exec(after) : undefined);
          const isOther = /^ :?= /.test(after) && /(?:const|let|var) $/.test(lineBefore(bare, at));
          return declared?.[1] ?? declared?.[2] ?? (isOther ? '?' : []);
        }),
      );
      return found.size === 1 && !found.has('?') ? [...found][0] : undefined;
    },
  );
}

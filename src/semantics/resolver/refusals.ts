import type { Node } from './node';
import type { Reader } from './reader';

/** `functions` matches the types of the nodes that have a body of their own. One with no name is left alone. */
export function refuseAwaitInPlainFunction(waiting: Node, functions: RegExp, reader: Reader): void {
  let around = waiting.parent;
  while (around && !functions.test(around.type)) around = around.parent;
  const [name, keyword] = [around?.child('name'), waiting.find('await')];
  if (around && name && keyword && !/\basync\b/.test(reader.file.text.slice(around.start, name.start)))
    reader.refuses(keyword, 'refused', `stands in ${name.text}, which is not async`, reader.scope.container);
}

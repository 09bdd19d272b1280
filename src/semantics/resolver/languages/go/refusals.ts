/** What Go refuses on sight. */
import { readCode, wordOffsets } from '../../../../codebase/lexical';
import type { Word } from '../../forms';
import type { Node } from '../../node';
import type { Reader } from '../../reader';

/** A local whose name its function never says again, not even in a comment. */
export function refuseUnused(name: Node, reader: Reader): void {
  let outermost = name;
  while (outermost.parent?.parent) outermost = outermost.parent;
  if (name.text !== '_' && wordOffsets(outermost.text, name.text).length === 1)
    reader.refuses(name, 'unused', 'is declared and not used, which Go refuses');
}

/** `name` is what the file would call the package. */
export function refuseUnusedImport(name: Word, statement: Node, reader: Reader): void {
  reader.defer(statement, () => {
    const code = readCode(reader.file.text, 'go').bare();
    if (name.text !== '_' && !wordOffsets(code, name.text).some((at) => code[at + name.text.length] === '.'))
      reader.refuses(name, 'unused', 'is imported and not used, which Go refuses');
  });
}

export function refuseBareTest(declaration: Node, reader: Reader): void {
  const name = declaration.child('name');
  const isTest = name && reader.file.path.endsWith('_test.go') && /^Test[^a-z]/.test(name.text);
  if (isTest && declaration.type === 'function_declaration' && declaration.child('parameters')?.text === '()')
    reader.refuses(name, 'refused', 'takes no *testing.T, which go test refuses');
}

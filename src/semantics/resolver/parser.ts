import * as TreeSitter from '@vscode/tree-sitter-wasm';
import { assetPath } from '../../assets';
import { cached, once } from '../../base/collections';
import { textCache } from '../../base/text-cache';
import { differingPart, type Span } from '../../base/text-edit';
import { Node } from './node';

export interface Parsed {
  readonly root: Node;
  readonly errors: readonly Span[];
  /** The parts that were left out. Errors in them are not known. */
  readonly unparsed: readonly Span[];
}

export interface Parser {
  /** `bodies` are the insides of braces that can wait: they are parsed only if their node's children are asked for. */
  parse(path: string, text: string, bodies: readonly Span[]): Parsed;
  /** Parses a part of a text between two wrappers, and gives the node that spans it, or undefined on a syntax error. */
  parsePart(text: string, part: Span, before: string, after: string): Node | undefined;
}

/** Trees live in wasm memory, which nothing collects. They are freed past this much text, and parsed again on demand. */
const LIVE_TREE_CHARACTERS = 3_000_000;

interface Document {
  readonly path: string;
  readonly text: string;
  unparsed: readonly Span[];
}

const started = once(() =>
  TreeSitter.Parser.init({ locateFile: (file: string) => assetPath('dist', 'grammars', file) }),
);

export async function loadParser(grammarName: string): Promise<Parser> {
  await started();
  const grammar = await TreeSitter.Language.load(assetPath('dist', 'grammars', `tree-sitter-${grammarName}.wasm`));
  const parser = new TreeSitter.Parser().setLanguage(grammar);
  const isNamed: boolean[] = [];
  const trees = textCache<Document, TreeSitter.Tree>({
    maxSize: LIVE_TREE_CHARACTERS,
    sizeCalculation: (_, { text }) => Math.min(text.length + 1, LIVE_TREE_CHARACTERS),
    dispose: (tree) => tree.delete(),
  });

  function parseText(text: string, old?: TreeSitter.Tree, without: readonly Span[] = []): TreeSitter.Tree {
    const tree = parser.parse(text, old, without.length ? { includedRanges: rangesBetween(without, text) } : undefined);
    if (!tree) throw new Error(`The ${grammarName} parser gave no tree.`);
    return tree;
  }

  /** Reuses the last tree of the same path. Recovery from errors depends on history, so only sound trees are reused. */
  function parseEdited({ path, text }: Document): TreeSitter.Tree | undefined {
    for (const [earlier, earlierTree] of trees.entries()) {
      if (earlier.path !== path || earlier.unparsed.length || earlierTree.rootNode.hasError) continue;
      const edit = editBetween(earlier.text, text);
      if (edit.newEndIndex - edit.startIndex > text.length / 2) continue;
      const old = earlierTree.copy();
      old.edit(edit);
      const tree = parseText(text, old);
      old.delete();
      if (!tree.rootNode.hasError) return tree;
      tree.delete();
      break;
    }
    return undefined;
  }

  function treeOf(document: Document): TreeSitter.Tree {
    const { text, unparsed } = document;
    return cached(trees, document, () =>
      unparsed.length ? parseText(text, undefined, unparsed) : (parseEdited(document) ?? parseText(text)),
    );
  }

  function parseWhole(document: Document): void {
    document.unparsed = [];
    trees.delete(document);
  }

  function copyAt(cursor: TreeSitter.TreeCursor, text: string, shift: number, expand: () => readonly Node[]): Node {
    const id = cursor.nodeTypeId;
    const named = (isNamed[id] ??= cursor.nodeIsNamed);
    const field = cursor.currentFieldName ?? undefined;
    const [start, end] = [cursor.startIndex + shift, cursor.endIndex + shift];
    return new Node(grammar.types[id] ?? 'ERROR', field, named, start, end, text, expand);
  }

  function copyDeep(cursor: TreeSitter.TreeCursor, text: string, shift: number): Node {
    const children: Node[] = [];
    const node = copyAt(cursor, text, shift, () => children);
    if (!cursor.gotoFirstChild()) return node;
    do children.push(copyDeep(cursor, text, shift));
    while (cursor.gotoNextSibling());
    cursor.gotoParent();
    return node;
  }

  function copyLazily(cursor: TreeSitter.TreeCursor, document: Document): Node {
    const node = copyAt(cursor, document.text, 0, () => {
      if (document.text[node.start] === '{' && document.unparsed.some(({ start }) => start === node.start + 1))
        parseWhole(document);
      const tree = treeOf(document);
      const inner = (original?.tree === tree ? original : sameNodeIn(tree, node))?.walk();
      const children: Node[] = [];
      if (inner?.gotoFirstChild()) {
        do children.push(copyLazily(inner, document));
        while (inner.gotoNextSibling());
      }
      inner?.delete();
      return children;
    });
    // Keywords and punctuation are half of all nodes, and are hardly ever asked for their children.
    const original: TreeSitter.Node | undefined = node.isNamed ? cursor.currentNode : undefined;
    return node;
  }

  return {
    parse(path, text, bodies) {
      const document = { path, text, unparsed: bodies };
      // The bodies are found without a parser, so an error may only mean that one was cut at the wrong place.
      if (bodies.length && treeOf(document).rootNode.hasError) parseWhole(document);
      const { rootNode } = treeOf(document);
      const cursor = rootNode.walk();
      const root = copyLazily(cursor, document);
      cursor.delete();
      return { root, errors: errorsIn(rootNode, text), unparsed: document.unparsed };
    },
    parsePart(text, part, before, after) {
      const tree = parseText(before + text.slice(part.start, part.end) + after);
      const shift = part.start - before.length;
      const found = tree.rootNode.namedDescendantForIndex(before.length, part.end - shift);
      const cursor = tree.rootNode.hasError ? undefined : found?.walk();
      const node = cursor && copyDeep(cursor, text, shift);
      cursor?.delete();
      tree.delete();
      return node;
    },
  };
}

/** Only offsets are used, so the points need only be in order. */
function rangesBetween(gaps: readonly Span[], text: string): TreeSitter.Range[] {
  return [0, ...gaps.map(({ end }) => end)].map((startIndex, index) => {
    const endIndex = gaps[index]?.start ?? text.length;
    return {
      startIndex,
      endIndex,
      startPosition: { row: startIndex, column: 0 },
      endPosition: { row: endIndex, column: 0 },
    };
  });
}

function sameNodeIn(tree: TreeSitter.Tree, node: Node): TreeSitter.Node | undefined {
  let found = tree.rootNode.descendantForIndex(node.start, node.end);
  while (found && found.type !== node.type) found = found.parent;
  return found ?? undefined;
}

function errorsIn(node: TreeSitter.Node, text: string): Span[] {
  if (!node.hasError) return [];
  if (node.isError || node.isMissing) return [{ start: node.startIndex, end: node.endIndex }];
  const errors = node.children.flatMap((child) => (child ? errorsIn(child, text) : []));
  // What is left is a missing end of statement, which Go's grammar wrongly asks for in `const ( A = 1 )` and at the end.
  const isNeedless = text[node.endIndex - 1] === ')' || node.endIndex >= text.trimEnd().length;
  return errors.length || isNeedless ? errors : [{ start: node.endIndex, end: node.endIndex }];
}

function editBetween(old: string, text: string): TreeSitter.Edit {
  const { start, end } = differingPart(old, text);
  const newEnd = end + text.length - old.length;
  return {
    startIndex: start,
    oldEndIndex: end,
    newEndIndex: newEnd,
    startPosition: pointAt(text, start),
    oldEndPosition: pointAt(old, end),
    newEndPosition: pointAt(text, newEnd),
  };
}

function pointAt(text: string, offset: number): TreeSitter.Point {
  const lines = text.slice(0, offset).split('\n');
  return { row: lines.length - 1, column: lines.at(-1)?.length ?? 0 };
}

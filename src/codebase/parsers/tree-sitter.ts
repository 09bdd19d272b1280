import { Language as Grammar, type Node, Parser } from '@vscode/tree-sitter-wasm';
import { assetPath } from '../../assets';
import { cached, once } from '../../base/collections';
import type { Language } from '../../base/languages';
import type { Declaration, Outline } from '../outline';

type ParsedLanguage = Exclude<Language, 'typescript'>;

/** For each language, the syntax nodes that declare a type, a function or a value. */
const DECLARING: Readonly<Record<ParsedLanguage, Readonly<Record<Declaration['kind'], string>>>> = {
  python: { type: 'class_definition', function: 'function_definition', value: 'assignment' },
  go: {
    type: 'type_spec type_alias',
    function: 'function_declaration method_declaration method_elem',
    value: 'const_spec var_spec field_declaration',
  },
  rust: {
    type: 'struct_item enum_item union_item trait_item type_item mod_item impl_item',
    function: 'function_item function_signature_item macro_definition',
    value: 'const_item static_item field_declaration enum_variant',
  },
  java: {
    type: 'class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration',
    function: 'method_declaration annotation_type_element_declaration',
    value: 'variable_declarator enum_constant',
  },
  'c-sharp': {
    type: 'class_declaration interface_declaration struct_declaration enum_declaration record_declaration delegate_declaration',
    function: 'method_declaration local_function_statement',
    value: 'property_declaration variable_declarator enum_member_declaration event_declaration',
  },
  cpp: {
    type: 'class_specifier struct_specifier union_specifier enum_specifier namespace_definition type_definition alias_declaration',
    function: 'function_definition preproc_function_def',
    value: 'declaration field_declaration enumerator preproc_def',
  },
  ruby: { type: 'class module', function: 'method singleton_method', value: 'assignment' },
  php: {
    type: 'class_declaration interface_declaration trait_declaration enum_declaration',
    function: 'function_definition method_declaration',
    value: 'property_element const_element enum_case property_promotion_parameter',
  },
};
const BASE_LISTS = new Set([
  'argument_list',
  'superclass',
  'super_interfaces',
  'extends_interfaces',
  'base_list',
  'base_class_clause',
  'base_clause',
  'class_interface_clause',
  'trait_bounds',
]);

/** Calls that give a Ruby class methods that no `def` shows. */
const RUBY_MACROS = /\b(?:include|extend|prepend|attr_\w+|alias\w*|delegate|define_method|method_missing)\b/;

const started = once(() => Parser.init({ locateFile: (file: string) => assetPath('dist', 'grammars', file) }));
const parsers = new Map<ParsedLanguage, Promise<Parser>>();

async function loadParser(language: ParsedLanguage): Promise<Parser> {
  await started();
  return new Parser().setLanguage(await Grammar.load(assetPath('dist', 'grammars', `tree-sitter-${language}.wasm`)));
}

export async function outlineWithTreeSitter(language: ParsedLanguage, text: string): Promise<Outline | undefined> {
  const tree = (await cached(parsers, language, () => loadParser(language))).parse(text);
  if (!tree) return undefined;
  const kinds = new Map(
    Object.entries(DECLARING[language]).flatMap(([kind, types]) =>
      types.split(' ').map((type) => [type, kind as Declaration['kind']]),
    ),
  );
  const declarations: Declaration[] = [];
  const owners: { name: string; end: number }[] = [];
  for (const node of tree.rootNode.descendantsOfType([...kinds.keys()])) {
    const kind = node && kinds.get(node.type);
    if (!node || !kind || (node.type.endsWith('_specifier') && !node.childForFieldName('body'))) continue;
    while ((owners.at(-1)?.end ?? Infinity) <= node.startIndex) owners.pop();
    for (const written of namesOf(node)) {
      const [name, qualifier] = (written.replace(/<.*/s, '').match(/\w+/g) ?? []).reverse();
      if (!name) continue;
      const owner = receiverOf(node) ?? (qualifier === 'self' ? undefined : qualifier) ?? owners.at(-1)?.name;
      const lines = { line: node.startPosition.row + 1, endLine: node.endPosition.row + 1 };
      if (kind === 'type') {
        owners.push({ name, end: node.endIndex });
        declarations.push({
          name,
          kind,
          owner,
          ...lines,
          bases: basesOf(node),
          open: language === 'ruby' && RUBY_MACROS.test(node.text),
        });
      } else declarations.push({ name, kind, owner, ...lines });
    }
  }
  tree.delete();
  return { declarations };
}

function childrenOf(node: Node | null | undefined): Node[] {
  return node?.namedChildren.filter((child) => child !== null) ?? [];
}

function namesOf(node: Node): string[] {
  if (node.type === 'impl_item') return [node.childForFieldName('type')?.text ?? ''];
  if (node.type === 'const_element') return [childrenOf(node)[0]?.text ?? ''];
  const named =
    ['name', 'left', 'declarator'].map((field) => node.childrenForFieldName(field)).find((nodes) => nodes.length) ?? [];
  return named.flatMap((child) =>
    child?.childForFieldName('declarator') ? namesOf(child) : (child?.text.replace(/[([].*/s, '') ?? []),
  );
}

/** The type that a Go method belongs to. */
function receiverOf(node: Node): string | undefined {
  return node.childForFieldName('receiver')?.descendantsOfType('type_identifier')[0]?.text;
}

function basesOf(node: Node): string[] {
  const embedded = childrenOf(node.childForFieldName('type'))
    .flatMap((child) => (child.type === 'field_declaration_list' ? childrenOf(child) : child))
    .filter(
      (child) => child.type === 'type_elem' || (child.type === 'field_declaration' && !child.childForFieldName('name')),
    );
  const mixins = childrenOf(node.childForFieldName('body')).filter(
    (child) => child.type === 'use_declaration' && node.type === 'class_declaration',
  );
  return [
    ...childrenOf(node).filter((child) => BASE_LISTS.has(child.type)),
    ...embedded,
    ...mixins,
    node.childForFieldName('trait'),
  ]
    .flatMap((list) => list?.text.replace(/<.*>|\[.*\]|`.*`/gs, '').split(',') ?? [])
    .flatMap((base) => base.match(/\w+/g)?.at(-1) ?? []);
}

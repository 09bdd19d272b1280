import { cached, once } from '../../base/collections';
import { encloses, type Span } from '../../base/text-edit';
import {
  type Argument,
  type Binding,
  type BindingKind,
  either,
  type Flow,
  lastNameOf,
  type MemberTerm,
  NOTHING,
  type Refusal,
  type Role,
  type Scope,
  type Shape,
  type SourceFile,
  type Term,
  UNKNOWN,
  type Use,
  type Word,
} from './forms';
import type { Node } from './node';
import type { Parser } from './parser';

/** Reads one type of node: declares what it declares, and gives its term where it has one. */
export type Rule = ((node: Node, reader: Reader) => Term | undefined) | ((node: Node, reader: Reader) => void);

/** By node type; one key may list several. A node with no rule has its children read, and is unknown. */
export type Rules = Readonly<Record<string, Rule>>;

interface Tools {
  readonly parser: Parser;
  readonly rules: ReadonlyMap<string, Rule>;
}

interface Placing {
  readonly owner?: string;
  readonly visibleFrom?: number;
}

/** A comment that stands for arguments or fields which a plan leaves out. */
const ELISION = /\.\.\.|…|\b(?:existing|other|rest|remaining|unchanged|same as|etc)\b/i;
const OUTLINED = new Set<BindingKind>(['type', 'alias', 'variant', 'function', 'value', 'extension', 'module', 'test']);

export function fileReader(
  parser: Parser,
  table: Rules,
): (path: string, text: string, unneeded?: readonly Span[]) => SourceFile {
  const rules = new Map(Object.entries(table).flatMap(([types, rule]) => types.split(' ').map((type) => [type, rule])));
  return (path, text, unneeded = []) => {
    const { root, errors, unparsed } = parser.parse(path, text, unneeded);
    const file: SourceFile = {
      ...{
        path,
        text,
        errors,
        unparsed,
        declarations: [],
        extensions: [],
        imports: [],
        preamble: [],
        deferred: [],
        uses: [],
      },
      get scope() {
        return scope;
      },
    };
    const scope: Scope = { kind: 'module', file, bindings: new Map(), wildcards: [], opaque: [...errors] };
    new Reader({ parser, rules }, scope, [], false).read(root);
    return file;
  };
}

/** Turns syntax nodes into the neutral form, in one scope. Every name, member, call and literal that it makes is checked. */
export class Reader {
  constructor(
    private readonly tools: Tools,
    readonly scope: Scope,
    /** What the function around it returns. */
    private readonly results: Term[],
    private readonly isQuiet: boolean,
  ) {}

  get file(): SourceFile {
    return this.scope.file;
  }

  read(node: Node | undefined): Term {
    if (!node) return UNKNOWN;
    const rule = this.tools.rules.get(node.type);
    if (rule) return rule(node, this) ?? UNKNOWN;
    (node.type === 'ERROR' ? this.quiet() : this).readAll(node.children);
    return UNKNOWN;
  }

  readAll(nodes: readonly Node[] = []): Term[] {
    return nodes.map((node) => this.read(node));
  }

  readIfAny(node: Node | undefined): Term | undefined {
    return node && this.read(node);
  }

  /** Parses text that the grammar leaves whole, such as a macro's argument. */
  parsePart(part: Span, before: string, after: string): Node | undefined {
    return this.tools.parser.parsePart(this.file.text, part, before, after);
  }

  /** A reader for a new scope inside this one. */
  nested(kind: Scope['kind'] = 'block'): Reader {
    return this.at(scopeIn(this.scope, kind, this.scope.container));
  }

  at(scope: Scope): Reader {
    return new Reader(this.tools, scope, this.results, this.isQuiet);
  }

  /** A reader whose terms are not checked. */
  quiet(): Reader {
    return new Reader(this.tools, this.scope, this.results, true);
  }

  /** Puts off reading until a check covers the span, or the answer is asked for. */
  defer<Value>({ start, end }: Span, compute: () => Value): () => Value {
    const read = once(compute);
    this.file.deferred.push({ start, end, read });
    return read;
  }

  /** A function's `Shape.run`. `read` gives the value of the body's last expression, where that is returned. */
  body(node: Span | undefined, read: () => Term | undefined): (() => Term) | undefined {
    return node && this.defer(node, () => either([read() ?? NOTHING, ...this.results]));
  }

  returns(value: Term): undefined {
    this.results.push(value);
  }

  use<Made extends Use>(use: Made): Made {
    if (!this.isQuiet) this.file.uses.push(use);
    return use;
  }

  name({ text, start, end }: Word, role?: Role, isImport?: boolean): Term {
    return text ? this.use({ kind: 'name', name: text, start, end, scope: this.scope, role, isImport }) : UNKNOWN;
  }

  member(object: Term, word: Word | undefined, how: Pick<MemberTerm, 'role' | 'isPath' | 'isImport'> = {}): Term {
    if (!word?.text) return UNKNOWN;
    const { text, start, end } = word;
    return this.use({ kind: 'member', object, name: text, start, end, scope: this.scope, ...how });
  }

  /** A member that syntax takes without naming it: a tuple's `0`, or one of the library's, such as `__element`. */
  implied(object: Term, name: string | number): Term {
    return { kind: 'member', object, name: String(name), start: 0, end: 0, scope: this.scope };
  }

  module({ text, start, end }: Word): Term {
    return this.use({ kind: 'module', specifier: text, start, end, scope: this.scope });
  }

  /** `list` is the node that holds the arguments. */
  call(callee: Term, list: Node, given: readonly Argument[]): Term {
    const name = lastNameOf(callee);
    if (name && name.role !== 'type') name.role = 'call';
    const all = this.isCutShort(list) ? [...given, { value: UNKNOWN, spreads: 'always' as const }] : given;
    const span = { start: name?.start ?? list.start, end: list.end };
    const call = this.use({ kind: 'call', callee, arguments: all, scope: this.scope, ...span });
    for (const { value } of given) if (value.kind === 'declared') value.binding.passedTo = call;
    return call;
  }

  /** `list` is the node that holds the fields. */
  record(type: Term, list: Node, fields: readonly Argument[], mustBeComplete = false): Term {
    const isComplete = mustBeComplete && !this.isCutShort(list);
    const start = lastNameOf(type)?.start || list.start;
    return this.use({ kind: 'record', type, fields, isComplete, start, end: list.end });
  }

  /** Says that the subject must have what `required` requires. */
  conforms({ start, end }: Span, subject: Term, required: Term, within?: Binding): void {
    this.use({
      kind: 'conformance',
      subject,
      required,
      within,
      whole:
        this.scope.kind === 'block' && this.scope.container?.kind !== 'function' ? this.scope.container : undefined,
      start,
      end,
    });
  }

  /** Says that a value must fit a target. */
  flows({ text, start, end }: Word, how: Flow['how'], value: Term, target: Term): void {
    this.use({ kind: 'flow', how, name: text, value, target, start, end });
  }

  /** Says that nothing else may have the name of a declaration. */
  claims(binding: Binding | undefined): void {
    if (binding) this.use({ kind: 'claim', binding, start: binding.nameAt, end: binding.nameAt + binding.name.length });
  }

  refuses({ text, start, end }: Word, problem: Refusal['problem'], detail: string, within?: Binding): void {
    this.use({ kind: 'refusal', problem, name: text, detail, within, start, end });
  }

  /**
   * Declares a name in this scope. `describe` runs on demand, with a reader for a new scope of the declaration's own,
   * which is the place for its type parameters and parameters. With no name, it is written in place, as a lambda is.
   */
  declare(
    kind: BindingKind,
    name: Word | undefined,
    whole: Span,
    describe: (inner: Reader, binding: Binding) => Shape,
    placing: Placing = {},
  ): Binding {
    const binding = this.binding(kind, name, whole, placing, () => shape());
    const shape = this.defer(whole, () =>
      describe(new Reader(this.tools, scopeIn(this.scope, 'block', binding), [], this.isQuiet), binding),
    );
    if (name) this.add(binding);
    return binding;
  }

  /** Declares a name whose shape is read already: a variable, an import, a type parameter. */
  bind(kind: BindingKind, name: Word | undefined, shape: Shape, visibleFrom?: number): undefined {
    if (name) this.add(this.binding(kind, name, name, { visibleFrom }, () => shape));
  }

  /** Declares a member that something else implies, such as a record's accessor. No outline shows it. */
  generate(kind: BindingKind, name: Word | undefined, shape: Shape): undefined {
    if (name)
      cached(this.scope.bindings, name.text, (): Binding[] => []).push(this.binding(kind, name, name, {}, () => shape));
  }

  /** Declares a name that the language gives, such as `this` or `Self`. */
  imply(name: string, value: Term): void {
    this.bind('variable', { text: name, start: 0, end: 0 }, { value });
  }

  /** Declares a field of the type whose members are `members`, which a method makes by assigning to it. */
  assign(members: Scope, name: Word, shape: Shape): void {
    const binding = { ...this.binding('value', name, name, {}, () => shape), scope: members };
    cached((members.assigned ??= new Map<string, Binding[]>()), name.text, (): Binding[] => []).push(binding);
  }

  /** Notes an import statement for the outline. */
  imports({ start, end }: Span, modules: readonly Word[]): undefined {
    if (this.scope.container) return;
    const written = modules.map((word) => ({ specifier: word.text, start: word.start, end: word.end }));
    this.file.imports.push({ start, end, modules: written });
  }

  preamble({ start, end }: Span): undefined {
    this.file.preamble.push({ start, end });
  }

  private binding(kind: BindingKind, name: Word | undefined, whole: Span, at: Placing, shape: () => Shape): Binding {
    const named = { name: name?.text ?? '', nameAt: name?.start ?? whole.start, start: whole.start, end: whole.end };
    return { kind, ...named, scope: this.scope, shape, children: [], typeParameters: [], ...at };
  }

  private add(binding: Binding): void {
    const { container, bindings } = this.scope;
    if (binding.kind === 'type-parameter') container?.typeParameters.push(binding);
    if (OUTLINED.has(binding.kind)) (container?.children ?? this.file.declarations).push(binding);
    if (binding.kind === 'extension' || binding.owner) this.file.extensions.push(binding);
    else cached(bindings, binding.name, (): Binding[] => []).push(binding);
  }

  private isCutShort(list: Node): boolean {
    return (
      this.file.errors.some((error) => encloses(list, error)) ||
      list.tokens.some((token) => token.isNamed && !token.isCode && ELISION.test(token.text))
    );
  }
}

function scopeIn(parent: Scope, kind: Scope['kind'], container: Binding | undefined): Scope {
  return { kind, file: parent.file, parent, container, bindings: new Map(), wildcards: [], opaque: [] };
}

/** Rules that most grammars need. */
export const skip: Rule = () => undefined;
export const nothing: Rule = () => NOTHING;
/** Brackets, a reference or a pointer: the same as what it holds. */
export const transparent: Rule = (node, reader) => reader.readAll(node.children).at(-1);
/** A node whose children are in a scope of their own. */
export const scoped: Rule = (node, reader) => void reader.nested().readAll(node.children);

/** A word that is spelled otherwise than its span. */
export function word(text: string, { start, end }: Span): Word {
  return { text, start, end };
}

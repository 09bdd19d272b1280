import { type Argument, type Term, UNKNOWN } from '../../forms';
import type { Node } from '../../node';
import type { Reader } from '../../reader';

/** Binds the variables of a pattern that takes `subject` apart. They are in scope from the offset `from`. */
export function bindPattern(node: Node | undefined, subject: Term, from: number, reader: Reader): void {
  if (!node) return;
  const bind = (part: Node | undefined, value: Term): void => bindPattern(part, value, from, reader);
  const parts = node.tokens.filter((token) => token.field !== 'type' && (token.isCode || token.type === '_'));
  const hasRest = node.find('remaining_field_pattern') !== undefined;
  switch (node.type) {
    case 'identifier':
    case 'shorthand_field_identifier':
      if (/^[A-Z]/.test(node.text)) reader.name(node, 'value');
      else reader.bind('variable', node, { value: subject }, from);
      break;
    case 'tuple_pattern':
      for (const [index, part] of parts.entries())
        bind(part, hasRest ? UNKNOWN : parts.length > 1 ? reader.implied(subject, index) : subject);
      break;
    case 'tuple_struct_pattern': {
      const type = reader.read(node.child('type'));
      reader.call(
        type,
        node,
        parts.map(() => ({ value: UNKNOWN, spreads: hasRest ? 'always' : undefined })),
      );
      for (const [index, part] of parts.entries())
        bind(part, hasRest ? UNKNOWN : { kind: 'destructured', type, field: String(index), subject });
      break;
    }
    case 'struct_pattern': {
      const type = reader.read(node.child('type'));
      const fields = node.all('field_pattern').map((field): Argument => {
        const name = field.child('name');
        bind(field.child('pattern') ?? name, { kind: 'destructured', type, field: name?.text ?? '', subject });
        return { name, value: UNKNOWN };
      });
      reader.record(type, node, fields, !hasRest);
      break;
    }
    case 'slice_pattern':
      for (const part of parts)
        bind(part, part.type === 'captured_pattern' ? UNKNOWN : reader.implied(subject, '__element'));
      break;
    case 'match_pattern':
      bindPattern(parts[0], subject, parts[0]?.end ?? from, reader);
      reader.read(node.child('condition'));
      break;
    case 'or_pattern':
    case 'ref_pattern':
    case 'mut_pattern':
    case 'reference_pattern':
    case 'captured_pattern':
      for (const part of parts) bind(part, subject);
      break;
    default:
      reader.read(node);
  }
}

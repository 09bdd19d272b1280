/** What Laravel's container, factories and queries give, which no declaration of the project shows. */
import { instance, type Term } from '../../forms';
import type { Node } from '../../node';
import { type Reader, word } from '../../reader';
import { readClassName } from './names';

const RESOLVES = /^(?:app|resolve|(?:app\(\)->|\$this->app->|\$app->|App::)(?:make|makeWith|get))\(/;
const MAKES_ONE = /^(?:create|make)(?:One)?(?:Quietly)?$/;
const MAKES_MANY = /^(?:count|times|forEachSequence)$/;
const STARTS_QUERY = /^(?:query|where\w*|with\w*|latest|oldest|orderBy\w*|onlyTrashed)$/;
const FINDS_ONE = /^(?:first(?:OrFail|OrCreate|OrNew|Where)?|find(?:OrFail)?|sole|create|forceCreate|updateOrCreate)$/;

/** The value of a call, where an idiom tells it. `first` is its first argument. */
export function idiomOf(call: Node, first: Term | undefined, reader: Reader): Term | undefined {
  const list = call.child('arguments');
  const head = reader.file.text.slice(call.start, (list?.start ?? call.start) + 1);
  if (first && RESOLVES.exec(head)?.[0] === head && list?.children[0]?.text.endsWith('::class')) return instance(first);
  const last = call.child('name')?.text ?? '';
  if (last !== 'factory' && !MAKES_ONE.test(last) && !FINDS_ONE.test(last)) return undefined;
  const chain = [call];
  for (let link = call.child('object'); link; link = link.child('object')) chain.unshift(link);
  const scope = chain[0]?.type === 'scoped_call_expression' ? chain[0].child('scope') : undefined;
  if (!scope || !/^[\w\\]+$/.test(scope.text)) return undefined;
  const names = chain.map((link) => link.child('name')?.text ?? '');
  const model = (): Term => reader.implied(readClassName(scope, reader.quiet()), '__model');
  if (names[0] !== 'factory') {
    const isOnQuery = names.slice(0, -1).every((name) => STARTS_QUERY.test(name));
    return chain.length > 1 && isOnQuery && FINDS_ONE.test(last) ? model() : undefined;
  }
  if (chain.length === 1)
    return instance(
      reader.quiet().module(word(`Database\\Factories\\${scope.text.replace(/.*\\/, '')}Factory`, scope)),
    );
  const isMany =
    /^\((?![[)])/.test(chain[0]?.child('arguments')?.text ?? '') || names.some((name) => MAKES_MANY.test(name));
  const isFirstMade = names.findIndex((name) => MAKES_ONE.test(name)) === names.length - 1;
  return isFirstMade && !isMany ? model() : undefined;
}

import assert from 'node:assert/strict';
import type { Asker, Question } from '../../src/base/ask';

type Answer = string | undefined;

/** Answers by question id; a list is used up in order. A question with no scripted answer fails the test. */
export function scriptedAsker(answers: Record<string, Answer | Answer[] | ((question: Question) => Answer)> = {}) {
  const asked: Question[] = [];
  const asker: Asker = {
    async ask<Value extends string>(question: Question<Value>) {
      asked.push(question);
      assert.ok(question.kind.id in answers, `unexpected question ${question.kind.id}: ${question.prompt}`);
      const script = answers[question.kind.id];
      return (typeof script === 'function' ? script(question) : Array.isArray(script) ? script.shift() : script) as
        Value | undefined;
    },
  };
  return Object.assign(asker, { asked });
}

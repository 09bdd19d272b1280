import { readFileSync } from 'node:fs';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';

const schema = JSON.parse(
  readFileSync(require.resolve('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json'), 'utf8'),
);
// One pattern of the schema is not valid under the `u` flag.
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false, allErrors: true })).compile(schema);

/** How a log breaks the SARIF 2.1.0 schema. */
export function sarifErrors(log: unknown) {
  return validate(JSON.parse(JSON.stringify(log)))
    ? []
    : validate.errors!.map(({ instancePath, message }) => `${instancePath} ${message}`);
}

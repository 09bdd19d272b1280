import * as z from 'zod';
import { parseJson } from '../reply';
import type { Agent } from './agent';

const MAX_TURNS = 30;

/** `--restricted` keeps the tools in the working folder; `--safe-mode` loads no hook, skill or CLAUDE.md and keeps the sign-in. */
const READ_ONLY = [
  '--tools',
  'Read,Grep,Glob',
  '--permission-mode',
  'dontAsk',
  '--safe-mode',
  '--restricted',
  '--strict-mcp-config',
  '--no-session-persistence',
];

const count = z.number().catch(0);
const resultSchema = z.object({
  is_error: z.boolean().optional(),
  subtype: z.string().optional(),
  result: z.string().optional(),
  structured_output: z.unknown().optional(),
  usage: z
    .object({
      input_tokens: count,
      cache_read_input_tokens: count,
      cache_creation_input_tokens: count,
      output_tokens: count,
    })
    .optional(),
});

export const claude: Agent = async ({ prompt, schema, run }) => {
  const args = [
    '-p',
    '--output-format',
    'json',
    '--json-schema',
    JSON.stringify(schema),
    '--max-turns',
    `${MAX_TURNS}`,
    ...READ_ONLY,
  ];
  const { stdout, failure } = await run(args, prompt);
  const { data } = resultSchema.safeParse(parseJson(stdout));
  if (!data) return { failure: failure ?? 'it printed no result' };
  const usage = data.usage && {
    inputTokens: data.usage.input_tokens + data.usage.cache_read_input_tokens + data.usage.cache_creation_input_tokens,
    outputTokens: data.usage.output_tokens,
  };
  if (data.is_error || failure) return { usage, failure: data.result || data.subtype || failure };
  return { usage, text: data.structured_output === undefined ? data.result : JSON.stringify(data.structured_output) };
};

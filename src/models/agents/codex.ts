import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { writeTextFile } from '../../base/safe-write';
import type { JsonSchema } from '../prompt';
import { parseJson } from '../reply';
import type { Agent, AgentAnswer } from './agent';

/** An older one would ignore the permission profile. */
const OLDEST_MINOR = 138;

/** Each of these reaches past the working folder or runs a program of the person's. */
const SWITCHED_OFF = [
  ...[
    'apps',
    'plugins',
    'hooks',
    'memories',
    'multi_agent',
    'browser_use',
    'computer_use',
    'image_generation',
    'view_image',
    'shell_snapshot',
  ].map((feature) => `features.${feature}=false`),
  'web_search="disabled"',
  'notify=[]',
  'approval_policy="never"',
  'allow_login_shell=false',
  'project_doc_max_bytes=0',
  'shell_environment_policy.inherit="core"',
];

const serversSchema = z.array(z.object({ name: z.string() }));
const eventSchema = z.object({
  type: z.string(),
  item: z
    .object({ type: z.string(), text: z.string().optional(), aggregated_output: z.string().optional() })
    .optional(),
  error: z.object({ message: z.string() }).optional(),
  usage: z.object({ input_tokens: z.number(), output_tokens: z.number() }).optional(),
});

const overrides = (settings: readonly string[]): string[] => settings.flatMap((setting) => ['-c', setting]);
const table = (keys: readonly string[], value: string): string =>
  `{${keys.map((key) => `${JSON.stringify(key)}=${value}`).join(',')}}`;

export const codex: Agent = async ({ realPath, scratch, prompt, schema, run }) => {
  const [version, listed] = await Promise.all([
    run(['--version']),
    run(['mcp', 'list', '--json', ...overrides(SWITCHED_OFF)]),
  ]);
  const [, major, minor] = /(\d+)\.(\d+)\.\d+/.exec(version.stdout) ?? [];
  if (!(Number(major) > 0 || Number(minor) >= OLDEST_MINOR))
    return { failure: version.failure ?? `it must be version 0.${OLDEST_MINOR} or later` };
  const servers = serversSchema.safeParse(parseJson(listed.stdout)).data;
  if (!servers)
    return { failure: listed.failure ?? 'it does not list its MCP servers, so they cannot be switched off' };

  const schemaFile = join(scratch, 'schema.json');
  await writeTextFile(schemaFile, JSON.stringify(strict(schema)), { replaces: undefined });
  // `--sandbox read-only` would let its commands read the whole disk, the real workspace too.
  const settings = [
    'default_permissions="planproof"',
    `permissions.planproof.filesystem=${table([':minimal', ':workspace_roots', installationOf(realPath)], '"read"')}`,
    `mcp_servers=${table(
      servers.map(({ name }) => name),
      '{enabled=false}',
    )}`,
    ...SWITCHED_OFF,
  ];
  const args = [
    'exec',
    '--skip-git-repo-check',
    '--ephemeral',
    '--ignore-rules',
    '--json',
    '--output-schema',
    schemaFile,
    ...overrides(settings),
    '-',
  ];
  const { stdout, failure } = await run(args, prompt);
  return answerIn(stdout, failure);
};

/** Codex starts itself again inside its sandbox, so it must be able to read its own files. */
function installationOf(realPath: string): string {
  if (/\.cmd$/i.test(realPath)) return join(dirname(realPath), 'node_modules', '@openai');
  const unpacked = dirname(dirname(realPath));
  return (
    /^.*?[\\/]node_modules(?:[\\/]@openai|[\\/]\.pnpm)?(?=[\\/])/.exec(realPath)?.[0] ??
    (existsSync(join(unpacked, 'codex-package.json')) ? unpacked : realPath)
  );
}

function answerIn(stdout: string, failure: string | undefined): AgentAnswer {
  const events = stdout.split('\n').flatMap((line) => eventSchema.safeParse(parseJson(line)).data ?? []);
  const used = events.findLast((event) => event.usage)?.usage;
  // A reviewer that could read nothing must not pass for one that found nothing.
  const noSandbox = events
    .map(({ item }) => item?.aggregated_output)
    .find((output) => output && /^(?:bwrap|sandbox-exec): /.test(output));
  return {
    text: events.findLast(({ item }) => item?.type === 'agent_message')?.item?.text,
    failure:
      events.find(({ type }) => type === 'turn.failed')?.error?.message ??
      failure ??
      (noSandbox && `its sandbox does not start: ${noSandbox}`),
    usage: used && { inputTokens: used.input_tokens, outputTokens: used.output_tokens },
  };
}

/** OpenAI's strict form: every field is required, an optional one may be null, and no other is allowed. */
function strict(schema: JsonSchema): JsonSchema {
  const {
    properties,
    required = [],
    items,
    anyOf,
    oneOf,
    ...rest
  } = schema as JsonSchema & {
    properties?: Record<string, JsonSchema>;
    required?: string[];
    items?: JsonSchema;
    anyOf?: JsonSchema[];
    oneOf?: JsonSchema[];
  };
  delete rest.default;
  const fields = Object.entries(properties ?? {}).map(
    ([name, field]) =>
      [name, required.includes(name) ? strict(field) : { anyOf: [strict(field), { type: 'null' }] }] as const,
  );
  const choices = anyOf ?? oneOf;
  return {
    ...rest,
    ...(properties && {
      properties: Object.fromEntries(fields),
      required: fields.map(([name]) => name),
      additionalProperties: false,
    }),
    ...(items && { items: strict(items) }),
    ...(choices && { anyOf: choices.map(strict) }),
  };
}

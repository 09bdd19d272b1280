import { realpath } from 'node:fs/promises';
import { basename, isAbsolute } from 'node:path';
import which from 'which';
import { causeOf } from '../../base/errors';
import { findOnPath } from '../../base/find-program';
import { LIMITS } from '../../base/limits';
import { withinTime } from '../deadline';
import { ModelError, type ModelRequest } from '../model';
import { jsonSchemaOf, newFence, openingOf, redactorOfRequest, wordsOf } from '../prompt';
import { misfit, quoted, readReply, tooLarge } from '../reply';
import { AGENT_NAMES, type AgentName, chosenAgent, type ModelSettings } from '../settings';
import type { ModelHost, Offer } from '../host';
import type { Agent, AgentJob } from './agent';
import { claude } from './claude';
import { codex } from './codex';
import { inRedactedCopy, removeFolder, temporaryFolder } from './copy';

const AGENTS = { codex, claude } satisfies Record<AgentName, Agent>;
/** An agent also prints what it reads. */
const OUTPUT_BYTES = 32 * LIMITS.modelReplyBytes;

type Finder = Pick<ModelHost, 'env' | 'labelOf'>;

interface Program {
  readonly name: AgentName;
  readonly path: string;
  readonly env: NodeJS.ProcessEnv;
}

/** Finds the program, and starts nothing. One run of it counts as one call. */
export async function agentOffer(settings: ModelSettings, host: ModelHost): Promise<Offer> {
  const { agentCli, timeoutSeconds, tokenBudget } = settings;
  const chosen = chosenAgent(settings);
  const program = await findProgram(chosen ? programFor(chosen, agentCli) : agentCli, host);
  const { name, path } = program;
  return {
    destination: { id: path, label: `${name} (${path}) and the service that it is signed in to` },
    model: {
      name,
      tokenBudget,
      complete: (request) =>
        withinTime(name, timeoutSeconds, request.signal, (signal) => consult(program, request, signal)),
    },
  };
}

/** The agents that are installed. It starts none of them. */
export async function findAgents(
  agentCli: string | undefined,
  host: Finder,
): Promise<Pick<Program, 'name' | 'path'>[]> {
  const found = await Promise.allSettled(AGENT_NAMES.map((name) => findProgram(programFor(name, agentCli), host)));
  return found.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
}

function isProgramOf(name: AgentName, program: string): boolean {
  return basename(program).toLowerCase().startsWith(name);
}

/** The setting says where an agent's program lies only if it names that agent. */
function programFor(name: AgentName, agentCli: string | undefined): string {
  return agentCli && isProgramOf(name, agentCli) ? agentCli : name;
}

async function findProgram(wanted: string | undefined, { env, labelOf }: Finder): Promise<Program> {
  const names = AGENT_NAMES.filter((name) => isProgramOf(name, wanted ?? name));
  const isPath = wanted !== undefined && isAbsolute(wanted);
  if (!names.length || (wanted && !isPath && wanted !== basename(wanted))) {
    throw new ModelError(
      'unavailable',
      `${labelOf('agentCli')} must be codex, claude or an absolute path to one of them.`,
    );
  }
  for (const name of names) {
    const path = isPath ? await which(wanted, { nothrow: true }) : findOnPath(wanted ?? name, env.PATH);
    if (path) return { name, path, env };
  }
  if (isPath) throw new ModelError('unavailable', `There is no program at ${wanted}.`);
  throw new ModelError('unavailable', `${wanted ? `${wanted} is not` : 'Neither codex nor claude is'} on the PATH.`);
}

async function consult<Reply>(program: Program, request: ModelRequest<Reply>, signal: AbortSignal): Promise<Reply> {
  const { name } = program;
  const redactor = redactorOfRequest(request);
  const fence = newFence(redactor);
  const place = request.codebase
    ? 'The working folder is a read-only copy of the workspace. Cite paths from it.'
    : 'Read no file.';
  const prompt = [request.instructions, `${fence.rule} ${place}`, wordsOf(openingOf(request, fence))].join('\n\n');
  const { text, failure, usage } = await inRedactedCopy(request.codebase, redactor, signal, async (folder) => {
    const [realPath, scratch] = [await realpath(program.path), await temporaryFolder()];
    const job = {
      realPath,
      scratch,
      prompt,
      schema: jsonSchemaOf(request.schema),
      run: runner(program, folder, signal),
    };
    return AGENTS[name](job).finally(() => removeFolder(scratch));
  }).catch((error: unknown) => {
    throw error instanceof ModelError
      ? error
      : new ModelError('unavailable', `Cannot run ${name}: ${quoted(causeOf(error))}.`, { cause: error });
  });
  request.onUsage?.({ calls: 1, inputTokens: 0, outputTokens: 0, ...usage });
  if (failure) throw new ModelError('unavailable', `${name} failed: ${quoted(failure)}.`);
  if (Buffer.byteLength(text ?? '') > LIMITS.modelReplyBytes) throw tooLarge(name);
  const checked = readReply(text ?? '', request.schema);
  if ('reply' in checked) return checked.reply;
  throw misfit(name, checked.problem);
}

function runner({ name, path, env }: Program, cwd: string, cancelSignal: AbortSignal): AgentJob['run'] {
  const inherited = Object.fromEntries(
    Object.entries(env).filter(([key]) => !/^(?:PLANPROOF_|OLDPWD$|INIT_CWD$)/.test(key)),
  );
  return async (args, input = '') => {
    const { execa } = await import('execa');
    cancelSignal.throwIfAborted();
    const result = await execa(path, args, {
      cwd,
      input,
      env: { ...inherited, PWD: cwd },
      extendEnv: false,
      cancelSignal,
      forceKillAfterDelay: 2000,
      maxBuffer: OUTPUT_BYTES,
      reject: false,
    });
    if (result.isMaxBuffer) throw tooLarge(name);
    const said = result.stderr.trim().split('\n').slice(-3).join(' ');
    const ending = `it ended with ${result.signal ?? `status ${result.exitCode}`}`;
    return { stdout: result.stdout, failure: result.failed ? said || result.originalMessage || ending : undefined };
  };
}

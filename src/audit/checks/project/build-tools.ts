import { languageOf } from '../../../base/languages';
import { nameOf } from '../../../codebase/file-tree';
import { filesNamed } from '../../../codebase/project/files';
import type { Tool } from '../../../plan/reference';
import { says } from '../../../plan/sentences';
import type { Context } from '../../context/context';
import { about, type Check, type Draft, inCode, judgeEach, searched } from '../check';
import { mayBeHidden } from '../paths/hidden-paths';
import { isSaidElsewhere, type Operand, operandFound, operandsOf, plannedPaths, workingFolder } from './running';

interface BuildTool {
  readonly manifests: readonly string[];
  /** The command that writes a first manifest. */
  readonly starter: string;
  readonly language?: string;
}

const TOOLS = new Map<Tool, BuildTool>([
  ['maven', { manifests: ['pom.xml'], starter: 'archetype:' }],
  [
    'gradle',
    {
      manifests: ['build.gradle', 'build.gradle.kts', 'settings.gradle', 'settings.gradle.kts'],
      starter: 'gradle init',
    },
  ],
  ['cargo', { manifests: ['Cargo.toml'], starter: 'cargo new', language: 'rust' }],
  ['go', { manifests: ['go.mod'], starter: 'go mod init', language: 'go' }],
]);
const OTHER_MANIFESTS = ['package.json', 'pyproject.toml', 'composer.json', 'Gemfile'];

/** A command's build tool is one that the project uses, and its wrapper script is there. */
export const buildTools: Check = {
  run: (context) => judgeEach(operandsOf(context, 'tool'), (operand) => checkTool(context, operand)),
};

async function checkTool(context: Context, operand: Operand): Promise<Draft | undefined> {
  const { tree } = context;
  const { item, reference } = operand;
  const tool = TOOLS.get(reference.tool);
  if (!tool || workingFolder(context, item, reference.folders) === undefined) return undefined;
  const wrapper = /(?:mvnw|gradlew)/.exec(reference.value)?.[0];
  const [manifest] = filesNamed(tree, ...tool.manifests);
  if (manifest && (!wrapper || filesNamed(tree, wrapper).length)) return operandFound(operand, manifest);
  if (tree.files.some((file) => tool.language && languageOf(file) === tool.language)) return undefined;
  // Prose also names commands as examples, such as those that the product is to recognise.
  if (item.shape !== 'code' && item.role !== 'checks' && !says(item.text, 'run')) return undefined;
  const needed = manifest && wrapper ? [wrapper] : tool.manifests;
  const isPlanned = (await plannedPaths(context)).some(
    ({ path }) => needed.includes(nameOf(path)) || (tool.language !== undefined && languageOf(path) === tool.language),
  );
  if (isPlanned || (await isSaidElsewhere(context, manifest ? 'wrapper' : tool.starter))) return undefined;
  if (manifest && wrapper && (await mayBeHidden(context, wrapper))) return undefined;
  const used =
    manifest ?? filesNamed(tree, ...[...TOOLS.values()].flatMap(({ manifests }) => manifests), ...OTHER_MANIFESTS)[0];
  // A mobile app's generator writes its Gradle project when it builds.
  if (!used || (reference.tool === 'gradle' && nameOf(used) === 'package.json')) return undefined;
  return {
    ...about(operand),
    code: 'build-tool-not-used',
    classification: 'missing',
    summary: `no ${needed[0]}`,
    message: `${reference.text} cannot run: there is no ${needed[0]}, and no step adds one. The project is built from ${used}.`,
    evidence: [searched(`No ${needed.join(' or ')}`), inCode(used)],
  };
}

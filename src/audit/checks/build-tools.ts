import { languageOf } from '../../base/languages';
import { nameOf } from '../../codebase/file-tree';
import { filesNamed } from '../../codebase/project/files';
import type { Tool } from '../../plan/reference';
import { says } from '../../plan/sentences';
import { about, type Check, type Draft, inCode, judgeEach, searched } from '../check';
import { isSaidElsewhere, type Operand, operandFound, operandsOf, plannedPaths, workingFolder } from '../running';
import type { Scene } from '../scene';
import { isOutOfSight } from './absent-paths';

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
  run: (scene) => judgeEach(operandsOf(scene, 'tool'), (operand) => checkTool(scene, operand)),
};

async function checkTool(scene: Scene, operand: Operand): Promise<Draft | undefined> {
  const { tree } = scene;
  const { item, reference } = operand;
  const tool = TOOLS.get(reference.tool);
  if (!tool || workingFolder(scene, item, reference.folders) === undefined) return undefined;
  const wrapper = /(?:mvnw|gradlew)/.exec(reference.value)?.[0];
  const [manifest] = filesNamed(tree, ...tool.manifests);
  if (manifest && (!wrapper || filesNamed(tree, wrapper).length)) return operandFound(operand, manifest);
  if (tree.files.some((file) => tool.language && languageOf(file) === tool.language)) return undefined;
  // Prose also names commands as examples, such as those that the product is to recognise.
  if (item.shape !== 'code' && item.role !== 'checks' && !says(item.text, 'run')) return undefined;
  const needed = manifest && wrapper ? [wrapper] : tool.manifests;
  const isPlanned = (await plannedPaths(scene)).some(
    ({ path }) => needed.includes(nameOf(path)) || (tool.language !== undefined && languageOf(path) === tool.language),
  );
  if (isPlanned || (await isSaidElsewhere(scene, manifest ? 'wrapper' : tool.starter))) return undefined;
  if (manifest && wrapper && (await isOutOfSight(scene, wrapper))) return undefined;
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

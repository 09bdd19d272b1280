import { isProduct, readRequirements } from '../../../codebase/project/versions';
import { statedVersions } from '../../../plan/versions';
import { type Check, type Draft, inCode } from '../check';

/** Some manifest asks for the major version that the plan's list of its stack gives. */
export const versions: Check = {
  async run({ plan, codebase, replay }) {
    const stated = statedVersions(plan);
    // A package that the plan sets up may take any version.
    const addsPackage = replay.targets.some(
      ({ path, matches }) => !matches.length && /(?:package|composer)\.json$/.test(path),
    );
    const requirements = stated.length && !addsPackage ? await readRequirements(codebase) : [];
    return stated.flatMap((version): Draft | [] => {
      const listed = requirements.filter((one) => isProduct(one, version.name));
      const same = listed.find(({ major }) => major === version.major);
      const found = same ?? listed[0];
      if (!found || (!same && listed.some(({ major }) => major === undefined))) return [];
      const about = { item: version.item, at: version, target: version.text, evidence: [inCode(found.file)] };
      const message = `${found.file} asks for ${found.name} ${found.range}`;
      return same
        ? {
            ...about,
            code: 'dependency-found',
            classification: 'correct',
            summary: 'a dependency',
            message: `${message}.`,
          }
        : {
            ...about,
            code: 'version-mismatch',
            classification: 'stale',
            summary: `it is ${found.range}`,
            message: `${message}, not for version ${version.major}.`,
            rationale: 'Only the description of the project is off.',
          };
    });
  },
};

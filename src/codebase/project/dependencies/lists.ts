import { textOf } from '../../codebase';
import { isCopy } from '../../derived';
import { folderOf } from '../../file-tree';
import { governing } from '../files';
import { type Ecosystem, lettersOf, packageNamesIn } from './ecosystem';

/** An ecosystem in which a package is there if a manifest or a lock file names it. */
interface Lists extends Omit<Ecosystem, 'listingOf'> {
  readonly locks: RegExp;
  /** Only the lock file tells what the listed packages bring, or what they are called in code. */
  readonly needsLock?: boolean;
}

function byLists({ locks, needsLock, ...ecosystem }: Lists): Ecosystem {
  return {
    ...ecosystem,
    async listingOf(codebase, name, importer) {
      const own = (await codebase.tree()).files.filter((file) => !isCopy(file));
      const [listing, locking] = [
        own.filter((file) => ecosystem.manifests.test(file)),
        own.filter((file) => locks.test(file)),
      ];
      for (const file of [...listing, ...locking]) {
        const text = await textOf(codebase, file);
        if (text === undefined) return undefined;
        if (ecosystem.isNamedIn(text, name)) return { status: 'listed', file };
      }
      const nearest = governing(
        listing.map((file) => ({ file })),
        folderOf(importer),
      );
      return nearest && (locking.length || !needsLock) ? { status: 'absent', file: nearest.file } : undefined;
    },
  };
}

export const go = byLists({
  manifests: /(?:^|\/)go\.mod$/,
  locks: /(?:^|\/)go\.(?:sum|work)$/,
  importPrefix: '"',
  packageOf: (specifier) => (/^[\w-]+\.[\w.-]+\//.test(specifier) ? specifier : undefined),
  isNamedIn: (text, path) =>
    (text.match(/[\w-]+\.[\w.-]+\/[\w./-]*\w/g) ?? []).some((module) => `${path}/`.startsWith(`${module}/`)),
});

/** Packages that frameworks, starters and test libraries bring with them. */
const JVM_BROUGHT =
  /^(?:javax?|jakarta|android|androidx|kotlinx?|lombok|reactor|junit|net\.bytebuddy|ch\.qos|com\.(?:sun|fasterxml|jayway|zaxxer|google\.(?:common|protobuf))|io\.(?:netty|micrometer|swagger|smallrye|vertx)|org\.(?:w3c|xml|slf4j|junit|hamcrest|mockito|assertj|awaitility|hibernate|yaml|json|jetbrains|jspecify|aspectj|reactivestreams|apache|eclipse|jboss|springframework|gradle))\b/;
const JVM_HOSTS = /^(?:com|org|io|net|dev|github|google|software)$/;

/** A Java package's name only resembles its artifact's, so one word in common will do. */
export const jvm = byLists({
  manifests: /(?:^|\/)(?:pom\.xml|[\w.-]+\.gradle(?:\.kts)?|[\w.-]*versions\.toml)$/,
  locks: /\.lockfile$/,
  importPrefix: '(?:import|package) (?:static )?',
  packageOf: (specifier) =>
    JVM_BROUGHT.test(specifier) ? undefined : /^[a-z]\w*(?:\.[a-z]\w*){0,2}/.exec(specifier)?.[0],
  isNamedIn: (text, name) =>
    name.split('.').some((word) => !JVM_HOSTS.test(word) && lettersOf(text).includes(word.replace(/\d+$/, ''))),
});

export const composer = byLists({
  manifests: /(?:^|\/)composer\.json$/,
  locks: /(?:^|\/)composer\.lock$/,
  needsLock: true,
  importPrefix: String.raw`(?:use|namespace) \\?`,
  packageOf: (specifier) => /^\\?([A-Z]\w+(?:\\[A-Z]\w+(?=\\))?)\\/.exec(specifier)?.[1],
  isNamedIn(text, name) {
    const [vendor = '', product = ''] = name.split('\\');
    const namespaces = [`"${vendor}\\\\"`, `"${vendor}\\\\${product}`, `"${vendor}"`];
    const packages = text.match(/[a-z][\w-]*\/[a-z][\w-]*/g) ?? [];
    return (
      namespaces.some((namespace) => text.includes(namespace)) ||
      packages.some((one) => {
        const [owner = '', title = ''] = one.split('/').map(lettersOf);
        return (
          title.includes(lettersOf(vendor)) || (owner.includes(lettersOf(vendor)) && title.includes(lettersOf(product)))
        );
      })
    );
  },
});

export const bundler = byLists({
  manifests: /(?:^|\/)(?:Gemfile|[\w-]+\.gemspec)$/,
  locks: /(?:^|\/)Gemfile\.lock$/,
  needsLock: true,
  importPrefix: String.raw`require[ (]["']`,
  packageOf: (specifier) =>
    /^[a-z][\w-]{2,}/.exec(specifier)?.[0].replace(/.*_helper$|^bundler$|^rubygems$/, '') || undefined,
  isNamedIn: (text, name) =>
    packageNamesIn(text).some(
      (gem) => lettersOf(gem).includes(lettersOf(name)) || (/^action_|^active_/.test(name) && gem === 'rails'),
    ),
});

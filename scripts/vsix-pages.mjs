import { readFileSync, writeFileSync } from 'node:fs';
import remarkParse from 'remark-parse';
import { unified } from 'unified';

const isRelative = (url) => !/^(?:[a-z]+:|#)/i.test(url);

function relativeLinks(node) {
  if ((node.type === 'link' || node.type === 'image') && isRelative(node.url)) return [node];
  return node.children?.flatMap(relativeLinks) ?? [];
}

/** An extension's page in VS Code follows only web addresses. So a link to a file becomes its words, and a picture goes. */
function withoutRelativeLinks(text) {
  const source = ({ position }) => text.slice(position.start.offset, position.end.offset);
  return relativeLinks(unified().use(remarkParse).parse(text)).reduceRight(
    (rest, { position, children = [] }) =>
      rest.slice(0, position.start.offset) +
      withoutRelativeLinks(children.map(source).join('')) +
      rest.slice(position.end.offset),
    text,
  );
}

/** The README and the changelog as the VSIX shows them. */
export function writeVsixPages() {
  const [readme, changelog] = ['README.md', 'CHANGELOG.md'].map((name) =>
    withoutRelativeLinks(readFileSync(name, 'utf8')),
  );
  writeFileSync('dist/vsix-readme.md', `${readme}\nThe manual is in \`docs/\` in the extension's folder.\n`);
  writeFileSync('dist/vsix-changelog.md', changelog);
}

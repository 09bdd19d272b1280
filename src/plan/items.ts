import { ancestorsOf, type Block, type Item } from './plan';

export function readItems(blocks: readonly Block[]): Item[] {
  return blocks.map((block, index) => ({
    ...block, index, kind: 'action', references: [], done: [block, ...ancestorsOf(blocks, block)].find(({ ticked }) => ticked !== undefined)?.ticked ?? false,
  }));
}

// A process that adds one to a counter in a shared file, several times.
import * as z from 'zod';
import { updateJsonFile } from '../../src/base/json-file';

async function count(path: string, times: number) {
  for (let done = 0; done < times; done += 1) {
    await updateJsonFile({ path, schema: z.object({ count: z.int().default(0) }) }, (state) => [
      [['count'], state.count + 1],
    ]);
  }
}

void count(process.argv[2]!, Number(process.argv[3]));

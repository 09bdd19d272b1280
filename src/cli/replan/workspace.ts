import { join } from 'node:path';
import { parse, type ParseError, printParseErrorCode } from 'jsonc-parser';
import * as z from 'zod';
import { PlanproofError } from '../../base/errors';
import { readTextFile } from '../../base/text-file';
import { unitSettings } from '../../replan/settings';
import type { UnitWorkspace } from '../../replan/units';

/** The workspace with the settings that the editor keeps for it, so that both find the same units and layers. */
export async function openWorkspace(root: string): Promise<UnitWorkspace> {
  const path = join(root, '.vscode', 'settings.json');
  const text = (await readTextFile(path))?.text ?? '';
  if (!text.includes('planproof.units')) return { root, settings: unitSettings() };
  const errors: ParseError[] = [];
  const values = z
    .record(z.string(), z.unknown())
    .catch({})
    .parse(parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }));
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset).split('\n').length;
    throw new PlanproofError(
      'bad-setting',
      `Cannot read ${path}: line ${line} is not valid JSON (${printParseErrorCode(errors[0].error)}).`,
    );
  }
  return { root, settings: unitSettings((name) => values[`planproof.units.${name}`]) };
}

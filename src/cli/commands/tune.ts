import type { Command } from 'commander';
import { PREFERENCES, TRAIT_IDS, UNSET } from '../../tune/terms';
import { formatOption } from '../options';
import type * as Actions from '../tune';

const actions = (): Promise<typeof Actions> => import('../tune');

export function addTuneCommand(program: Command): void {
  const tune = program.command('tune').description('choose which questions Planproof asks you');
  tune
    .command('inspect')
    .description('show the switch, each question with its preference, and your profile')
    .addOption(formatOption())
    .action(async ({ format }: { format: 'text' | 'json' }) => (await actions()).inspect(format));
  tune
    .command('enable')
    .description('apply your preferences, and note your answers for the profile')
    .action(async () => (await actions()).turn('tuning', true));
  tune
    .command('disable')
    .description('ask every question again; preferences are kept')
    .action(async () => (await actions()).turn('tuning', false));
  tune
    .command('set')
    .description('set the preference for one question')
    .argument('<id>', 'a question, as "tune inspect" lists them')
    .argument('<preference>', PREFERENCES.join(', '))
    .action(async (id: string, preference: string) => (await actions()).set(id, preference));
  tune
    .command('declare')
    .description('say where you stand on one trait')
    .argument('<trait>', TRAIT_IDS.join(', '))
    .argument('<value>', `from 0 to 1, or ${UNSET}`)
    .action(async (trait: string, value: string) => (await actions()).declare(trait, value));
}

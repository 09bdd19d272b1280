import * as z from 'zod';
import { replanActionSchema, replanViewSchema } from '../../replan/view';
import { reviewActionSchema, reviewViewSchema } from '../../review/view';
import { tuneActionSchema, tuningSchema } from '../../tune/view';
import { validateActionSchema, validateViewSchema } from '../../validate/view';
import { auditActionSchema, auditViewSchema } from '../audit/view';
import { mapActionSchema, mapViewSchema } from '../map/view';
import { overviewActionSchema, overviewViewSchema } from '../status/view';
import { verifyActionSchema, verifyViewSchema } from '../verify/view';

/** The page imports only types from here: the extension checks each message, in both directions. */
const VIEWS = {
  overview: { state: overviewViewSchema, action: overviewActionSchema },
  audit: { state: auditViewSchema, action: auditActionSchema },
  validate: { state: validateViewSchema, action: validateActionSchema },
  review: { state: reviewViewSchema, action: reviewActionSchema },
  verify: { state: verifyViewSchema, action: verifyActionSchema },
  map: { state: mapViewSchema, action: mapActionSchema },
  replan: { state: replanViewSchema, action: replanActionSchema },
  tune: { state: tuningSchema, action: tuneActionSchema },
};

export type ViewName = keyof typeof VIEWS;
export type StateOf<Name extends ViewName> = z.infer<(typeof VIEWS)[Name]['state']>;
export type ActionOf<Name extends ViewName> = z.infer<(typeof VIEWS)[Name]['action']>;

const viewName = z.enum(Object.keys(VIEWS) as [ViewName]);

function forEachView<Schema extends z.ZodObject>(
  schemaOf: (view: ViewName) => Schema,
): z.ZodDiscriminatedUnion<[Schema]> {
  return z.discriminatedUnion('view', viewName.options.map(schemaOf) as [Schema]);
}

/** Typed text, by a key that says what it is about. */
const drafts = z.record(z.string(), z.string());

const question = z.object({
  id: z.int(),
  /** The view of the job that asks. */
  view: viewName,
  /** The key of the typed answer, and what the box holds before anything is typed. */
  draft: z.object({ key: z.string(), initial: z.string() }),
  prompt: z.string(),
  detail: z.string().optional(),
  choices: z.array(z.object({ value: z.string(), label: z.string(), description: z.string().optional() })).readonly(),
  freeText: z.boolean().optional(),
  recommended: z.string().optional(),
});

export const toPanelSchema = z.discriminatedUnion('type', [
  forEachView((view) =>
    z.object({ type: z.literal('state'), view: z.literal(view), state: VIEWS[view].state.optional() }),
  ),
  z.object({ type: z.literal('select'), view: viewName }),
  z.object({ type: z.literal('question'), question: question.optional() }),
  z.object({ type: z.literal('drafts'), drafts }),
  z.object({ type: z.literal('drafts-used'), drafts }),
]);

export const fromPanelSchema = z.discriminatedUnion('type', [
  forEachView((view) =>
    z.object({ type: z.literal('action'), view: z.literal(view), action: VIEWS[view].action, drafts }),
  ),
  z.object({ type: z.literal('ready') }),
  z.object({ type: z.literal('selected'), view: viewName }),
  /** The only commands that the page can run. */
  z.object({
    type: z.literal('start'),
    command: z.enum([
      'showOverview',
      'showMap',
      'openExample',
      'audit',
      'validate',
      'spar',
      'review',
      'verify',
      'replan',
      'tune',
    ]),
  }),
  /** An absolute path, or the URI of an untitled buffer. */
  z.object({ type: z.literal('open'), path: z.string(), line: z.int().positive().optional() }),
  z.object({ type: z.literal('answer'), id: z.int(), value: z.string().optional(), drafts }),
  z.object({ type: z.literal('draft'), key: z.string(), text: z.string() }),
]);

export type Drafts = z.infer<typeof drafts>;
export type PanelQuestion = z.infer<typeof question>;
export type ToPanel = z.infer<typeof toPanelSchema>;
export type FromPanel = z.infer<typeof fromPanelSchema>;

import { errorCode, PlanproofError } from '../base/errors';
import { agentOffer } from './agents/offer';
import { chatModel } from './conversation';
import { endpointChat } from './endpoint';
import type { ModelHost, Offer } from './host';
import { ModelError, type ModelMode, type ModelSource } from './model';
import { chosenAgent, isNoModel, type ModelSettings, readSettings } from './settings';

/** Whatever stands in the way of a model comes back as a reason, so that a job can go on without one and say why. */
export function modelSource(host: ModelHost): ModelSource {
  return async (mode, signal, forecast) => {
    if (isNoModel(host.valueOf('name'))) return { reason: 'You chose to have no model.', isOff: true };
    let label = 'a model';
    try {
      const settings = readSettings(host);
      const { destination, model } = await offerFor(mode, settings, host);
      label = destination.label;
      return (await host.consent(destination, signal, forecast))
        ? { model }
        : { reason: `Sending to ${label} was not allowed.` };
    } catch (error) {
      signal?.throwIfAborted();
      if (errorCode(error) === 'needs-answer')
        return { reason: `Nobody has agreed to send to ${label}. Pass --allow-model to agree for this run.` };
      if (error instanceof PlanproofError && error.code !== 'cancelled') return { reason: error.message };
      throw error;
    }
  };
}

function offerFor(mode: ModelMode, settings: ModelSettings, host: ModelHost): Promise<Offer> {
  if (mode === 'cli' || chosenAgent(settings)) return agentOffer(settings, host);
  return settings.endpoint ? endpointOffer(settings.endpoint, settings, host) : host.ownModel(settings);
}

/** The base of an API, from its address as people paste it. */
function baseUrlOf(endpoint: string): string {
  const { origin, pathname } = new URL(endpoint);
  return origin + (pathname.replace(/\/$/, '').replace(/\/(?:chat\/completions|messages)$/, '') || '/v1');
}

async function endpointOffer(endpoint: string, settings: ModelSettings, host: ModelHost): Promise<Offer> {
  if (!settings.name)
    throw new ModelError(
      'unavailable',
      `${host.labelOf('endpoint')} is set, but ${host.labelOf('name')} names no model.`,
    );
  const url = baseUrlOf(endpoint);
  const guessed =
    new URL(url).hostname === 'api.anthropic.com' || /\/messages\/?$/.test(endpoint) ? 'anthropic' : 'openai';
  const protocol = settings.protocol === 'auto' ? guessed : settings.protocol;
  const chat = endpointChat({
    url,
    protocol,
    model: settings.name,
    apiKey: (await host.apiKey(url))?.trim() || undefined,
  });
  return { destination: { id: url, label: url }, model: chatModel(chat, settings) };
}

import type { Host } from '../host';

export const registerAgents: (host: Host) => void = () => undefined;

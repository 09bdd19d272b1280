import type { Host } from '../host';

export const registerTune: (host: Host) => void = () => undefined;

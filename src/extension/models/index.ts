import type { Host } from '../host';

export const registerModels: (host: Host) => void = () => undefined;

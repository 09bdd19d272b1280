import type { Host } from '../host';

export const registerReplan: (host: Host) => void = () => undefined;

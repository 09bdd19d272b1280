import type { Host } from '../host';

export const registerValidate: (host: Host) => void = () => undefined;

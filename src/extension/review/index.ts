import type { Host } from '../host';

export const registerReview: (host: Host) => void = () => undefined;

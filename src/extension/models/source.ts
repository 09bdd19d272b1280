import type { ModelSource } from '../../models/model';
import type { Host } from '../host';

export const editorModels: (host: Host) => ModelSource = () => () => Promise.resolve({ reason: 'No model is set up.' });

export * from './basics';
export * from './code';

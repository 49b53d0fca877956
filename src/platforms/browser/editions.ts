// An app's bundler folds all that a worker might load into one file, as Vite does by default. So the engine's worker
// is built twice: whole, and slim, without the code of any method but these.
export const SLIM_METHODS: readonly string[] = ['solve', 'moves', 'sweep'];

export type Edition = 'slim' | 'whole';

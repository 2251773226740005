export async function reindexCommand(): Promise<void> {}

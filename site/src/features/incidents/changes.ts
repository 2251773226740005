/** Only what a form changed is sent, so that it never undoes what someone else saved while it was open. */
export function changesFrom<Values extends object>(initial: Values, values: Values): Partial<Values> {
  const isChanged = ([name, value]: [string, unknown]): boolean =>
    JSON.stringify(value) !== JSON.stringify(initial[name as keyof Values]);
  return Object.fromEntries(Object.entries(values).filter(isChanged)) as Partial<Values>;
}

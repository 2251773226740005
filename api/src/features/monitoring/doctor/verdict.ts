export interface Verdict {
  /** A fault is something that is broken now. A warning is a risk, or a choice that may be meant. */
  level: 'ok' | 'warning' | 'fault' | 'skipped';
  text: string;
}

export const ok = (text: string): Verdict => ({ level: 'ok', text });
export const warning = (text: string): Verdict => ({ level: 'warning', text });
export const fault = (text: string): Verdict => ({ level: 'fault', text });

/** The problems, or else word that there are none. */
export const orOk = (problems: (Verdict | false | undefined)[], text: string): Verdict[] => {
  const found = problems.filter((problem) => typeof problem === 'object');
  return found.length > 0 ? found : [ok(text)];
};

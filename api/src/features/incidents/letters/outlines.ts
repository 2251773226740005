import type { Duty, LetterSection } from '#shared/catalog/incidents.ts';

/** The sections that have a heading. They hold what each rule asks for. */
export const bodies: Record<Duty, LetterSection[]> = {
  'pdp-people': ['description', 'data', 'when', 'cause', 'handling', 'recovery', 'advice', 'contact'],
  'pdp-authority': [
    'reporter',
    'description',
    'data',
    'people',
    'when',
    'cause',
    'handling',
    'recovery',
    'peopleTold',
    'contact',
  ],
  bssn: ['reporter', 'description', 'systems', 'chronology', 'impact', 'handling', 'contact'],
  'ojk-initial': ['reporter', 'description', 'when', 'systems', 'impact', 'handling', 'contact'],
  'ojk-report': [
    'reporter',
    'firstNotice',
    'description',
    'systems',
    'chronology',
    'cause',
    'impact',
    'handling',
    'recovery',
    'prevention',
    'contact',
  ],
};

export const outlineOf = (duty: Duty): LetterSection[] => [
  'number',
  'subject',
  'recipient',
  'opening',
  ...bodies[duty],
  'closing',
  'signature',
  ...(duty === 'bssn' ? (['copy'] as const) : []),
];

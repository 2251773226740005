import { DAY, fromNow } from '#platform/time.ts';

/** Under `.example`, which is reserved, so no real organisation can hold it. */
export const SAMPLE_DOMAIN = 'bankcontoh.example';

export interface SampleFile {
  format: string;
  name: string;
  breachDate?: Date;
  /** For a file that came once. Any other stands for a feed that has run since the story began. */
  arrivedAt?: Date;
  /** One file, or the files of a folder by name. */
  text: string | Record<string, string>;
}

export const daysAgo = (days: number): Date => fromNow(-days * DAY);
export const times = <Item>(count: number, make: (number: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index + 1));
export const password = (number: number): string =>
  `${['Kopi', 'Teh', 'Cendol', 'Jamu'][number % 4]}-contoh-${1000 + number * 37}`;
export const staff = (number: number): string => `staf${String(number).padStart(2, '0')}@${SAMPLE_DOMAIN}`;

/** Long enough for last month to be compared with the one before, on any day. */
export const STORY_DAYS = 93;

/** The week that the sample story leads up to, in days ago. Each feature's samples tell their part of it. */
export const story = {
  laptopInfected: 6,
  accessOffered: 4,
  dataOffered: 3,
  supplierListed: 2,
  gatewayExploited: 1.5,
  lookalikeLive: 1,
};

export const INFECTED_STAFF = staff(41);
export const LIVE_LOOKALIKE = 'undian-bankcontoh.example';

export interface Colleague {
  name: string;
  email: string;
}
export const ANALYST: Colleague = { name: 'Analis Contoh', email: `analis@${SAMPLE_DOMAIN}` };
export const ENGINEER: Colleague = { name: 'Teknisi Contoh', email: `teknisi@${SAMPLE_DOMAIN}` };

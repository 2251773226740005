import type { Affected, VersionRange } from '#shared/contract/cve.ts';
import type { Cpe } from './cpe.ts';

type Part = number | string;

/** In 7.4p1 and 2.0-beta9, `p1` and `beta9` are updates of a release. In 1.0.2k the letter is part of the release. */
interface Version {
  release: Part[];
  update: Part[];
}

/** Earliest first. */
const PREVIEWS = ['dev', 'snapshot', 'alpha', 'beta', 'milestone', 'pre', 'preview', 'rc'];
const SHORT_PREVIEWS = new Map(Object.entries({ a: 'alpha', b: 'beta', m: 'milestone', cr: 'rc' }));
const PATCHES = ['p', 'pl', 'patch', 'sp', 'u', 'update'];

function partsOf(text: string): Part[] {
  const parts = (text.match(/\d+|[a-z]+/g) ?? []).map((part) => (/\d/.test(part) ? Number(part) : part));
  return parts.map((part, index) => {
    if (typeof part === 'number' || typeof parts[index + 1] !== 'number') return part;
    return PATCHES.includes(part) ? 'p' : (SHORT_PREVIEWS.get(part) ?? part);
  });
}

function parse(text: string, updateField = ''): Version {
  const [main = '', ...rest] = text
    .toLowerCase()
    .replace(/^v(?=\d)/, '')
    .split(/(?<=\d[a-z]?)[-+~_ ]/);
  const parts = partsOf(main);
  const isUpdate = (part: Part, index: number): boolean =>
    index > 0 && (PREVIEWS.includes(String(part)) || (part === 'p' && index < parts.length - 1));
  const end = parts.some(isUpdate) ? parts.findIndex(isUpdate) : parts.length;
  return { release: parts.slice(0, end), update: [...parts.slice(end), ...partsOf([...rest, updateField].join(' '))] };
}

/** Previews come before the bare release, then letters, then numbers. A missing part is zero: 4.9 is 4.9.0. */
function rankOf(part: Part): number {
  if (typeof part === 'number') return part === 0 ? 0 : part + 1;
  return PREVIEWS.includes(part) ? PREVIEWS.indexOf(part) - PREVIEWS.length : 1;
}

function compareParts(a: Part[], b: Part[]): number {
  for (let index = 0; index < Math.max(a.length, b.length); index++) {
    const [x, y] = [a[index] ?? 0, b[index] ?? 0];
    if (x !== y) return rankOf(x) - rankOf(y) || (x < y ? -1 : 1);
  }
  return 0;
}

const isPreview = ({ update: [first = 0] }: Version): boolean => rankOf(first) < 0;

/** A bound that names no update stands for the release with all of its patches: 5.4 takes in 5.4p1. */
function compareToBound(version: Version, bound: Version): number {
  const order = compareParts(version.release, bound.release);
  if (order !== 0) return order;
  if (bound.update.length === 0) return isPreview(version) ? -1 : 0;
  return compareParts(version.update.slice(0, bound.update.length), bound.update);
}

export function compareVersions(a: string, b: string): number {
  const [x, y] = [parse(a), parse(b)];
  return compareParts(x.release, y.release) || compareParts(x.update, y.update);
}

type Installed = Pick<Cpe, 'version' | 'update' | 'edition'>;

function coversVersion(range: VersionRange, text: string, update: string | undefined): boolean {
  const { startIncluding, startExcluding, endIncluding, endExcluding } = range;
  if (range.text !== undefined) return false;
  if (!(range.version || startIncluding || startExcluding || endIncluding || endExcluding)) return true;
  if (text === '-' || range.version === '-') return text === range.version;

  const version = parse(text, update);
  // Whoever says only "8.5" may well have 8.5p1, though not a preview.
  const mayBe = (other: Version): boolean =>
    !update && version.update.length === 0 && !isPreview(other) && compareParts(version.release, other.release) === 0;

  if (range.version) {
    const exact = parse(range.version, range.update);
    if (compareParts(version.release, exact.release) !== 0) return false;
    if (exact.update.length === 0) return range.update !== '-' || version.update.length === 0;
    return mayBe(exact) || compareToBound(version, exact) === 0;
  }
  if (startIncluding && compareToBound(version, parse(startIncluding)) < 0 && !mayBe(parse(startIncluding)))
    return false;
  if (startExcluding && compareToBound(version, parse(startExcluding)) <= 0) return false;
  // NVD writes "up to 7.2p2" as the bound 7.2 with the update p2.
  if (endIncluding && compareToBound(version, parse(endIncluding, range.update)) > 0) return false;
  return !endExcluding || compareToBound(version, parse(endExcluding)) < 0;
}

function covers(range: VersionRange, { version, update, edition = [] }: Installed): boolean {
  const isOtherEdition = range.edition?.some(
    (field, index) => field !== '*' && (edition[index] ?? '*') !== '*' && field !== edition[index],
  );
  return !isOtherEdition && (!version || coversVersion(range, version, update));
}

/** With no version, whether any version is. */
export function isAffected({ ranges, except = [] }: Affected, installed: Installed): boolean {
  const isCovered = (range: VersionRange): boolean => covers(range, installed);
  return ranges.some(isCovered) && !(installed.version && except.some(isCovered));
}

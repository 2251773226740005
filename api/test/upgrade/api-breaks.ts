// What a client of an earlier API would no longer be able to send, or to rely on in an answer.
import { isDeepStrictEqual } from 'node:util';

const UPPER_BOUNDS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems', 'maxProperties'];
const LOWER_BOUNDS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems', 'minProperties'];
const RULES = ['pattern', 'format', 'multipleOf', 'uniqueItems', 'contentMediaType', 'not'];

const typeOfValue = (value) => (value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value);
const valuesOf = (schema) => schema.enum ?? ('const' in schema ? [schema.const] : undefined);

function merged(one, other) {
  const both = { ...one, ...other };
  if (one.properties && other.properties) both.properties = { ...one.properties, ...other.properties };
  if (one.required && other.required) both.required = [...one.required, ...other.required];
  return both;
}

/** A schema as a list of choices, each of one type. A choice without a type is anything. */
function choicesOf(schema = true) {
  if (typeof schema === 'boolean') return schema ? [{}] : [];
  const { anyOf, oneOf, allOf, ...rest } = schema;
  if (allOf) return choicesOf(allOf.reduce(merged, { ...rest, anyOf, oneOf }));
  if (anyOf ?? oneOf) return (anyOf ?? oneOf).flatMap((each) => choicesOf(merged(rest, each)));
  const values = valuesOf(rest);
  const types = rest.type ?? (values ? [...new Set(values.map(typeOfValue))] : [undefined]);
  return [types].flat().map((type) => ({ ...rest, type }));
}

const holds = (outer, inner) =>
  outer.type === undefined || outer.type === inner.type || (outer.type === 'number' && inner.type === 'integer');
const nameOf = ({ type }) => type ?? 'anything';

/** The fewest problems that any of the candidates has, or `otherwise` when there is no candidate. */
function closest(candidates, problemsWith, otherwise) {
  return candidates.map(problemsWith).sort((a, b) => a.length - b.length)[0] ?? [otherwise];
}

function* insideOf(compare, old, now, at) {
  if (old.type === 'array') {
    const places = Math.max(old.prefixItems?.length ?? 0, now.prefixItems?.length ?? 0);
    for (let n = 0; n < places; n++)
      yield* compare(old.prefixItems?.[n] ?? old.items, now.prefixItems?.[n] ?? now.items, `${at}[${n}]`);
    yield* compare(old.items, now.items, `${at}[]`);
  }
  for (const [name, schema] of Object.entries(old.properties ?? {})) {
    const successor =
      now.properties?.[name] ?? (typeof now.additionalProperties === 'object' && now.additionalProperties);
    if (successor) yield* compare(schema, successor, `${at}.${name}`);
    else yield `${at}.${name} is gone`;
  }
  if (typeof old.additionalProperties === 'object')
    yield* compare(old.additionalProperties, now.additionalProperties, `${at}.*`);
}

function* lostValues(old, choices, at) {
  for (const value of valuesOf(old) ?? []) {
    const isKept = choices.some((now) => valuesOf(now)?.includes(value) ?? true);
    if (!isKept) yield `${at} has lost the value ${JSON.stringify(value)}`;
  }
}

function* narrowedChoice(old, now, at) {
  if (now.type === undefined) return;
  if (valuesOf(now) && !valuesOf(old)) yield `${at} now takes only listed values`;
  for (const name of UPPER_BOUNDS) if (now[name] < (old[name] ?? Infinity)) yield `${at} has a lower ${name}`;
  for (const name of LOWER_BOUNDS) {
    const least = old[name] ?? (name.startsWith('min') && name !== 'minimum' ? 0 : -Infinity);
    if (now[name] > least) yield `${at} has a higher ${name}`;
  }
  for (const name of RULES)
    if (name in now && !isDeepStrictEqual(now[name], old[name])) yield `${at} has a new ${name}`;
  if ('default' in old && !isDeepStrictEqual(now.default, old.default)) yield `${at} has another default`;
  for (const name of now.required ?? []) if (!old.required?.includes(name)) yield `${at}.${name} is now required`;
  if (now.additionalProperties === false && old.additionalProperties !== false) yield `${at} now refuses other fields`;
  if (now.propertyNames) yield* narrowed(old.propertyNames ?? { type: 'string' }, now.propertyNames, `${at} keys`);
  yield* insideOf(narrowed, old, now, at);
}

/** Of an input: all that was accepted must still be. */
function narrowed(before, after, at) {
  return choicesOf(before).flatMap((old) => {
    const candidates = choicesOf(after).filter((now) => holds(now, old));
    const problems = closest(
      candidates,
      (now) => [...narrowedChoice(old, now, at)],
      `${at} no longer takes ${nameOf(old)}`,
    );
    return candidates.length > 0 ? [...lostValues(old, candidates, at), ...problems] : problems;
  });
}

function* weakenedChoice(old, now, at) {
  if (old.type === undefined) return;
  if (old.format && old.format !== now.format) yield `${at} is no longer in the format ${old.format}`;
  for (const name of old.required ?? [])
    if (now.properties?.[name] && !now.required?.includes(name)) yield `${at}.${name} may now be missing`;
  yield* insideOf(weakened, old, now, at);
}

/** Of an answer: its fields, types and values stay. It may gain fields, values, and further kinds of object. */
function weakened(before, after, at) {
  const [olds, nows] = [choicesOf(before), choicesOf(after)];
  const newTypes = nows.filter((now) => !olds.some((old) => holds(old, now)));
  const kept = olds.flatMap((old) => {
    const candidates = nows.filter((now) => holds(old, now));
    // An answer that is never null any more takes nothing from its reader.
    if (candidates.length === 0 && old.type === 'null') return [];
    const problems = closest(
      candidates,
      (now) => [...weakenedChoice(old, now, at)],
      `${at} is no longer ${nameOf(old)}`,
    );
    return candidates.length > 0 ? [...lostValues(old, candidates, at), ...problems] : problems;
  });
  return [...newTypes.map((now) => `${at} may now be ${nameOf(now)}`), ...kept];
}

function* ofContent(compare, old, now, at) {
  for (const [type, schema] of Object.entries(old)) {
    if (type in now) yield* compare(schema, now[type], at);
    else yield `${at} is no longer ${type}`;
  }
}

function* ofOperation(old, now) {
  // With no way of signing in listed, or an empty one, anyone may call.
  const waysOf = ({ security }) => (security.length > 0 ? security : ['']);
  if (!waysOf(now).includes(''))
    for (const way of waysOf(old)) if (!now.security.includes(way)) yield `no longer admits ${way || 'visitors'}`;
  yield* narrowed(old.parameters, now.parameters, 'parameters');
  yield* ofContent(narrowed, old.body, now.body, 'body');
  if (Object.keys(old.body).length === 0 && Object.values(now.body).some(({ required }) => required?.length > 0))
    yield 'now needs a body';
  for (const [status, content] of Object.entries(old.responses)) {
    if (status in now.responses) yield* ofContent(weakened, content, now.responses[status], `answer ${status}`);
    else yield `answer ${status} is gone`;
  }
}

/** Takes two results of `shapeOf`, and gives a sentence for each thing lost or narrowed. */
export function breaksBetween(before, after) {
  return Object.entries(before).flatMap(([name, old]) =>
    after[name]
      ? [...new Set(ofOperation(old, after[name]))].map((problem) => `${name}: ${problem}`)
      : `${name} is gone`,
  );
}

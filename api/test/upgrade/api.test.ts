import { expect, test } from 'vitest';
import { z } from 'zod';
import { createDocument } from 'zod-openapi';
import { currentShape, readBaseline } from './api-baseline.ts';
import { breaksBetween } from './api-breaks.ts';
import { shapeOf } from './api-shape.ts';

test('the API has lost and narrowed nothing since its baseline', async () => {
  const baseline = readBaseline();
  expect(Object.keys(baseline).length).toBeGreaterThan(150);
  expect(breaksBetween(baseline, await currentShape())).toEqual([]);
});

const json = (schema) => ({ content: { 'application/json': { schema } } });
const [text, number] = [z.string(), z.number()];

function api({ path = '/a', method = 'post', query = {}, input = text, output = text, status = 200, ...more } = {}) {
  const operation = {
    requestParams: { query: z.object(query) },
    requestBody: json(z.object({ a: input })),
    responses: { [status]: { description: 'Success', ...json(z.object({ b: output })) } },
    ...more,
  };
  const info = { title: 'Uji', version: '1' };
  return shapeOf(createDocument({ openapi: '3.1.0', info, paths: { [path]: { [method]: operation } } }));
}

const kind = (name, fields) => z.object({ kind: z.literal(name), ...fields });
const inputs = (before, after, ...rest) => [{ input: before }, { input: after }, ...rest];
const outputs = (before, after, ...rest) => [{ output: before }, { output: after }, ...rest];

test.each(
  [
    [{}, { path: '/b' }, 'POST /a is gone'],
    [{}, { method: 'put' }, 'POST /a is gone'],
    [{}, { status: 201 }, 'answer 200 is gone'],
    [{}, { security: [{ bearer: [] }] }, 'no longer admits visitors'],
    [{ security: [{ bearer: [] }, { key: [] }] }, { security: [{ bearer: [] }] }, 'no longer admits key'],
    [{}, { requestBody: { content: { 'text/plain': { schema: text } } } }, 'body is no longer application/json'],
    [{ requestBody: undefined }, {}, 'now needs a body'],
    [{ query: { q: text } }, {}, 'query q is gone'],
    [{}, { query: { q: text } }, 'query q is now required'],
    [{ query: { q: number.max(9) } }, { query: { q: number.max(8) } }, 'query q has a lower maximum'],
    inputs(text.optional(), text, 'body.a is now required'),
    inputs(text, number, 'no longer takes string'),
    inputs(number, z.int(), 'no longer takes number'),
    inputs(text.nullable(), text, 'no longer takes null'),
    inputs(z.unknown(), text, 'no longer takes anything'),
    inputs(text, text.max(5), 'lower maxLength'),
    inputs(text.min(1), text.min(2), 'higher minLength'),
    inputs(text, text.regex(/a/), 'new pattern'),
    inputs(text, z.enum(['a']), 'only listed values'),
    inputs(z.enum(['a', 'b']), z.enum(['a']), 'lost the value "b"'),
    inputs(text.default('a'), text.default('b'), 'another default'),
    inputs(z.array(text), z.array(text.max(1)), 'body.a[] has a lower maxLength'),
    inputs(z.record(text, text), z.record(text, number), 'body.a.* no longer takes string'),
    inputs(z.object({ c: text.optional() }), z.object({}), 'body.a.c is gone'),
    inputs(z.object({}), z.strictObject({}), 'refuses other fields'),
    inputs(z.union([kind('x'), kind('y')]), kind('x'), 'lost the value "y"'),
    outputs(text, number, 'is no longer string'),
    outputs(text, text.nullable(), 'may now be null'),
    outputs(text, text.optional(), 'b may now be missing'),
    outputs(z.int(), number, 'may now be number'),
    outputs(z.iso.datetime(), text, 'no longer in the format date-time'),
    outputs(z.enum(['a', 'b']), z.enum(['a']), 'lost the value "b"'),
    outputs(z.array(z.object({ c: text })), z.array(z.object({})), 'b[].c is gone'),
    outputs(z.object({ c: text }).meta({ id: 'Named' }), z.object({}).meta({ id: 'Renamed' }), 'b.c is gone'),
    outputs(z.union([kind('x', { c: text }), kind('y')]), z.union([kind('x'), kind('y')]), 'b.c is gone'),
  ].map(([before, after, problem]) => [problem, before, after]),
)('it tells that %s', (problem, before, after) => {
  expect(breaksBetween(api(before), api(after)).join('\n')).toContain(problem);
});

test.each([
  [{}, { summary: 'Reworded', tags: ['a'] }],
  [{ security: [{ bearer: [] }] }, { security: [{ bearer: [] }, { key: [] }] }],
  [{}, { query: { q: text.optional() } }],
  inputs(text, text.optional()),
  inputs(text.max(5), text.nullable()),
  inputs(z.int(), number),
  inputs(z.enum(['a']), text),
  inputs(z.object({}), z.object({ c: text.optional() })),
  inputs(kind('x'), z.union([kind('y'), kind('x')])),
  outputs(text.nullable(), text),
  outputs(text.optional(), text.describe('Now always there')),
  outputs(z.enum(['a']), z.enum(['a', 'b'])),
  outputs(z.object({ c: text }), z.object({ c: text, d: number }).meta({ id: 'Shared' })),
  outputs(z.union([kind('x'), kind('y')]), z.union([kind('z'), kind('y'), kind('x')])),
])('it lets compatible change %# pass', (before, after) => {
  expect(breaksBetween(api(before), api(after))).toEqual([]);
});

// An OpenAPI document without its prose: for each operation, the schemas of what it takes and of what it gives.
const METHODS = ['get', 'put', 'post', 'delete', 'patch', 'head', 'options'];
const PROSE = [
  'description',
  'title',
  'summary',
  'example',
  'examples',
  'deprecated',
  'id',
  '$schema',
  'readOnly',
  'writeOnly',
];

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value)]));

export function shapeOf(document) {
  const target = (pointer) =>
    pointer
      .split('/')
      .slice(1)
      .reduce((node, name) => node[name], document);
  const resolved = (node) => (node?.$ref ? resolved(target(node.$ref)) : node);

  function bare(schema, within = []) {
    if (typeof schema !== 'object') return schema;
    const { $ref, ...rest } = schema;
    // A schema that holds itself has been compared by the time it comes round again.
    if ($ref) return within.includes($ref) ? {} : bare({ ...target($ref), ...rest }, [...within, $ref]);
    const inner = (each) => bare(each, within);
    const facts = Object.entries(schema).filter(([name]) => !PROSE.includes(name) && !name.startsWith('x-'));
    return Object.fromEntries(
      facts.map(([name, value]) => {
        if (name === 'properties') return [name, mapValues(value, inner)];
        if (['anyOf', 'oneOf', 'allOf', 'prefixItems'].includes(name)) return [name, value.map(inner)];
        return [name, ['items', 'additionalProperties', 'propertyNames'].includes(name) ? inner(value) : value];
      }),
    );
  }

  const contentOf = (node) => mapValues(resolved(node)?.content ?? {}, ({ schema = {} }) => bare(schema));

  function operationOf({ parameters = [], requestBody, responses, security = document.security ?? [] }, shared = []) {
    const named = [...shared, ...parameters].map(resolved).map((each) => [`${each.in} ${each.name}`, each]);
    return {
      security: security.map((way) => Object.keys(way).sort().join(' and ')),
      parameters: {
        type: 'object',
        properties: mapValues(Object.fromEntries(named), ({ schema }) => bare(schema)),
        required: named.filter(([, each]) => each.required).map(([name]) => name),
      },
      body: contentOf(requestBody),
      responses: mapValues(responses, contentOf),
    };
  }

  const base = document.servers?.[0].url.replace(/^https?:\/\/[^/]+/, '') ?? '';
  const operations = Object.entries(document.paths).flatMap(([path, item]) =>
    METHODS.filter((method) => item[method]).map((method) => [
      `${method.toUpperCase()} ${base}${path}`,
      operationOf(item[method], item.parameters),
    ]),
  );
  return Object.fromEntries(operations.sort(([a], [b]) => (a < b ? -1 : 1)));
}

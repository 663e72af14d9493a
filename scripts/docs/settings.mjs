// The settings reference, from the registry's JSON Schema. Each key stands once, under the levels that take it.
import fs from 'node:fs';
import path from 'node:path';
import { root } from '../load-source.mjs';
import { code, plain, table } from './markdown.mjs';

const schema = JSON.parse(fs.readFileSync(path.join(root, 'workspaces.schema.json'), 'utf8'));
const context = schema.properties.contexts.additionalProperties;
const repo = context.properties.repos.additionalProperties;
const [platformEntry, commandEntry] = repo.properties.deploy.items.anyOf;
const ownRule = schema.properties.rules.additionalProperties.anyOf.find(({ properties }) => properties);

const TYPES = { string: 'text', array: 'list', object: 'map', boolean: 'true or false', number: 'number' };
/** More choices than this go below the table. */
const CHOICES_IN_A_ROW = 3;

function typeOf(field) {
  if (field.anyOf) return field.anyOf.map(typeOf).join(' or ');
  if (field.const) return code(field.const);
  if (!field.enum) return TYPES[field.type];
  return field.enum.length > CHOICES_IN_A_ROW ? 'see below' : field.enum.map(code).join(', ');
}

/** Nested keys are joined by dots, as `ctx add --set` takes them. */
function fieldsOf({ properties, required = [] }, prefix = '') {
  return Object.entries(properties).flatMap(([name, field]) => {
    const key = prefix + name;
    if (!field.description) throw new Error(`${key} has no description in src/registry/schema.ts.`);
    return field.properties ? fieldsOf(field, `${key}.`) : { ...field, key, isRequired: required.includes(name) };
  });
}

function section(title, fields, lead) {
  const rows = fields.map((field) => [
    code(field.key),
    `${typeOf(field)}${field.isRequired ? ', required' : ''}`,
    plain(field.description),
  ]);
  const choices = fields
    .filter((field) => field.enum?.length > CHOICES_IN_A_ROW)
    .map((field) => `${code(field.key)} is one of ${field.enum.map(code).join(', ')}.`);
  return [`## ${title}`, lead, table(['key', 'value', 'meaning'], rows), ...choices].filter(Boolean).join('\n\n');
}

const [ofTop, ofContext, ofRepo] = [schema, context, repo].map((level) => fieldsOf(level));
const within = (fields, others) => fields.filter(({ key }) => others.some((other) => other.key === key));
const without = (fields, others) => fields.filter(({ key }) => !others.some((other) => other.key === key));
const ofPlatformEntry = fieldsOf(platformEntry);

export const settingsReference = [
  section('Top level', without(ofTop, ofContext)),
  section('Context', without(ofContext, ofRepo)),
  section('Repo', without(ofRepo, ofContext)),
  section(
    'Context or repo',
    without(within(ofContext, ofRepo), ofTop),
    "On a context, these hold in each of its repos. A repo's `identity` replaces the context's, and its lists add to the context's.",
  ),
  section(
    'Any level',
    within(ofTop, ofRepo),
    'These go at top level, in a context or in a repo. The nearest wins; for `rules`, it does so per id.',
  ),
  section(
    'Deploy entry',
    [...ofPlatformEntry, ...without(fieldsOf(commandEntry), ofPlatformEntry)].map((field) => ({
      ...field,
      isRequired: false,
    })),
    'An entry of `deploy` has either `platform` and `target`, or `command`. [Deploys](deploy.md) has examples.',
  ),
  section(
    'A rule of your own',
    fieldsOf(ownRule),
    'An entry of `rules`. [Rules](rules.md#change-a-tier-or-add-a-rule) has an example.',
  ),
].join('\n\n');

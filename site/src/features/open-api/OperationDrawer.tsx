import { type ReactNode, useState } from 'react';
import { permissionMessage } from '#shared/catalog/permissions.ts';
import { curlOf, exampleDraft, fieldsOf } from '#shared/client/draft-request.ts';
import type { Operation, Parameter } from '#shared/client/operations.ts';
import { usePage } from '#site/lib/island.tsx';
import { useAction } from '#site/lib/use-action.ts';
import { Badge, type Tone } from '#site/ui/Badge.tsx';
import { SubmitButton } from '#site/ui/Button.tsx';
import { CodeBlock } from '#site/ui/CodeBlock.tsx';
import { Dialog } from '#site/ui/Dialog.tsx';
import { SelectField, TextArea, TextField } from '#site/ui/Field.tsx';
import { FileField } from '#site/ui/FileField.tsx';
import { Form } from '#site/ui/Form.tsx';
import { Facts, Part } from '#site/ui/Section.tsx';
import { outlineOf } from './outline.ts';
import { type Reply, sendDraft } from './send-draft.ts';

const tones: Record<string, Tone> = { GET: 'info', POST: 'good', PATCH: 'medium', DELETE: 'critical' };

export function RouteName({ method, path }: Pick<Operation, 'method' | 'path'>): ReactNode {
  return (
    <span className="route-name">
      <Badge tone={tones[method]}>{method}</Badge>
      <code>{path}</code>
    </span>
  );
}

/** What stands between backticks names a field. */
export function Summary({ text }: { text: string }): ReactNode {
  return text.split('`').map((part, place) => (place % 2 === 1 ? <code key={part}>{part}</code> : part));
}

function ParameterField({
  parameter: { name, required, schema },
  ...field
}: {
  parameter: Parameter;
  value: string;
  onChange(value: string): void;
}): ReactNode {
  const label = required ? `${name} *` : name;
  const options = schema.examples?.map((value) => ({ value, label: value }));
  if (options) return <SelectField {...field} {...{ label, options }} />;
  return <TextField {...field} label={label} hint={outlineOf(schema)} autoComplete="off" />;
}

function Terms({ access, isPaid, takesKeys }: Operation): ReactNode {
  const { t } = usePage();
  const isLevel = ['public', 'account', 'member', 'owner', 'operator'].includes(access);
  return (
    <Facts
      facts={[
        [t('openApi.reference.needs'), t(isLevel ? `openApi.reference.levels.${access}` : permissionMessage(access))],
        [
          t('openApi.reference.callers'),
          access !== 'public' && t(`openApi.reference.${takesKeys ? 'keysToo' : 'peopleOnly'}`),
        ],
        [t('openApi.reference.cost'), t(`openApi.reference.${isPaid ? 'paid' : 'free'}`)],
      ]}
    />
  );
}

interface DrawerProps {
  operation: Operation;
  apiKey: string;
  onKey(key: string): void;
  onClose(): void;
}

export function OperationDrawer({ operation, apiKey, onKey, onClose }: DrawerProps): ReactNode {
  const { t } = usePage();
  const { run, isPending } = useAction();
  const [draft, setDraft] = useState(() => exampleDraft(operation));
  const [file, setFile] = useState<File>();
  const [reply, setReply] = useState<Reply>();
  const { method, parameters, body, answer, takesKeys } = operation;
  const send = (): Promise<void> =>
    run(async () => setReply(await sendDraft(operation, draft, { key: takesKeys ? apiKey.trim() : '', file })));

  return (
    <Dialog variant="drawer" title={<Summary text={operation.summary} />} onClose={onClose}>
      <RouteName {...operation} />
      <Terms {...operation} />
      <Part title={t('openApi.reference.try')}>
        <Form onSubmit={send}>
          <div className="columns columns-narrow">
            {parameters.map((parameter) => (
              <ParameterField
                key={parameter.name}
                parameter={parameter}
                value={draft.parameters[parameter.name] ?? ''}
                onChange={(value) =>
                  setDraft({ ...draft, parameters: { ...draft.parameters, [parameter.name]: value } })
                }
              />
            ))}
          </div>
          {body && (
            <div className="request-body">
              <TextArea
                label={t('openApi.reference.body')}
                error={fieldsOf(draft) ? undefined : t('openApi.reference.notJson')}
                value={draft.body}
                onChange={(text) => setDraft({ ...draft, body: text })}
              />
            </div>
          )}
          {body?.isUpload && <FileField label="file" value={file} onChange={setFile} />}
          {takesKeys && (
            <TextField
              label={t('openApi.reference.key')}
              hint={t('openApi.reference.keyHint')}
              type="password"
              autoComplete="off"
              value={apiKey}
              onChange={onKey}
            />
          )}
          {method !== 'GET' && <p className="hint">{t('openApi.reference.isReal')}</p>}
          <SubmitButton isPending={isPending}>{t('openApi.reference.send')}</SubmitButton>
        </Form>
      </Part>
      <div aria-live="polite">
        {reply && (
          <Part title={t('openApi.reference.reply', { status: reply.status })}>
            <CodeBlock label={t('openApi.reference.reply', { status: reply.status })} text={reply.text} />
          </Part>
        )}
      </div>
      <Part title="curl">
        <CodeBlock label="curl" text={curlOf(location.origin, operation, draft)} />
      </Part>
      {body && (
        <Part title={t('openApi.reference.input')}>
          <CodeBlock label={t('openApi.reference.input')} text={outlineOf(body.schema)} />
        </Part>
      )}
      <Part title={t('openApi.reference.output')}>
        {answer ? (
          <CodeBlock label={t('openApi.reference.output')} text={outlineOf(answer)} />
        ) : (
          <p>{t('openApi.reference.file')}</p>
        )}
      </Part>
    </Dialog>
  );
}

import { Search } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { PASSWORD_MASK } from '#shared/catalog/credentials.ts';
import type { ThreatFeed } from '#shared/catalog/threats.ts';
import { refang } from '#shared/indicators/defang.ts';
import { usePage } from '#site/lib/island.tsx';
import { useAction } from '#site/lib/use-action.ts';
import { Button } from '#site/ui/Button.tsx';
import { TextField } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';

/** A link from a phishing mail may hold its reader's address or password, and the query goes into the address bar. */
async function withoutSecrets(typed: string): Promise<string> {
  const link = refang(typed);
  if (!/[/?#]/.test(link)) return typed;
  // It brings the public suffix list, which would double the page's script.
  const { safeFeedUrl } = await import('#shared/indicators/feed-url.ts');
  const safe = safeFeedUrl(/^\w+:\/\//.test(link) ? link : `http://${link}`);
  return safe?.includes(PASSWORD_MASK) ? safe : typed;
}

interface QueryFormProps {
  subject: ThreatFeed | 'news';
  query: string | undefined;
  onSearch(query: string): void;
}

export function QueryForm({ subject, query = '', onSearch }: QueryFormProps): ReactNode {
  const { t } = usePage();
  const { run } = useAction();
  const [typed, setTyped] = useState(query);
  useEffect(() => setTyped(query), [query]);
  return (
    <Form className="field-row" onSubmit={() => run(() => withoutSecrets(typed.trim()).then(onSearch))}>
      <TextField
        label={t(`threats.query.${subject}.label`)}
        placeholder={t(`threats.query.${subject}.placeholder`)}
        type="search"
        value={typed}
        onChange={(text) => {
          setTyped(text);
          if (!text) onSearch('');
        }}
      />
      <Button type="submit" variant="primary" icon={Search}>
        {t('search.submit')}
      </Button>
    </Form>
  );
}

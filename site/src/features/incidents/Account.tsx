import type { ReactNode } from 'react';
import { accountParts } from '#shared/catalog/incidents.ts';
import { saveIncidentAccount } from '#shared/contract/incidents.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { Section } from '#site/ui/Section.tsx';
import { Affected } from './Affected.tsx';
import type { IncidentProps } from './parts.tsx';
import { SharedText } from './SharedText.tsx';

/** What happened, written once in each language for every notice to quote. */
export function Account({ incident, onChange }: IncidentProps): ReactNode {
  const { t, can } = usePage();
  const { id, account } = incident;
  return (
    <>
      <Affected {...{ incident, onChange }} />
      <div className="card">
        <Section title={t('incidents.account.title')} text={t('incidents.account.text')}>
          <ul className="entries">
            {accountParts.map((part) => (
              <li key={part} className="stack stack-tight">
                <div>
                  <h3>{t(`incidents.needs.${part}`)}</h3>
                  <p className="hint">{t(`incidents.account.hints.${part}`)}</p>
                </div>
                <div className="columns incident-halves">
                  {account
                    .filter((saved) => saved.part === part)
                    .map(({ locale, ...saved }) => (
                      <SharedText
                        key={locale}
                        name={`${part}/${locale}`}
                        label={`${t(`incidents.needs.${part}`)} (${t(`incidents.languages.${locale}`)})`}
                        isEditable={can('incidents.manage')}
                        onSave={(text, version) => call(saveIncidentAccount, { id, part, locale, text, version })}
                        {...{ saved, onChange }}
                      >
                        {(text) => (
                          <p className="quoted">
                            <span className="hint incident-language">{t(`incidents.languages.${locale}`)}</span>
                            {text ? (
                              <span lang={locale}>{text}</span>
                            ) : (
                              <span className="muted">{t('incidents.notFilled')}</span>
                            )}
                          </p>
                        )}
                      </SharedText>
                    ))}
                </div>
              </li>
            ))}
          </ul>
        </Section>
      </div>
    </>
  );
}

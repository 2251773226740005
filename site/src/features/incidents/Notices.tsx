import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Duty } from '#shared/catalog/incidents.ts';
import { type Locale, locales } from '#shared/catalog/locales.ts';
import { getIncidentNotice } from '#shared/contract/incident-notices.ts';
import { usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { SelectField } from '#site/ui/Field.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { LetterView } from './LetterView.tsx';
import { Missing } from './Missing.tsx';
import { NoticeActions } from './NoticeActions.tsx';
import type { IncidentProps } from './parts.tsx';
import { useReloadWith } from './use-reload-with.ts';

interface NoticesProps extends IncidentProps {
  language: Locale;
  onGo(place: Record<string, string>): void;
}

function OneNotice({ incident, duty, language, onChange, onGo }: NoticesProps & { duty: Duty }): ReactNode {
  const { can } = usePage();
  const { id } = incident;
  const resource = useResource(getIncidentNotice, { id, duty });
  useReloadWith(incident, resource);
  return (
    <Loaded resource={resource}>
      {(notice) => (
        <div className="incident-notice">
          <div className="stack">
            <NoticeActions {...{ id, notice, language, onChange }} />
            {!notice.sending && (
              <Missing letter={notice.letters[language]} restricted={notice.restricted} onGo={onGo} />
            )}
          </div>
          <LetterView
            letter={notice.letters[language]}
            locale={language}
            isEditable={can('incidents.manage') && !notice.sending}
            {...{ id, duty, onChange }}
          />
        </div>
      )}
    </Loaded>
  );
}

export function Notices({ duty, ...props }: NoticesProps & { duty: Duty | undefined }): ReactNode {
  const { t } = usePage();
  const { incident, language, onGo } = props;
  if (!duty) return <EmptyState icon={FileText} title={t('incidents.noneRequired')} text={t('incidents.noClocks')} />;
  return (
    <>
      <div className="columns">
        <SelectField
          label={t('incidents.notice')}
          hint={t(`incidents.duties.${duty}.rule`)}
          value={duty}
          options={incident.deadlines.map((each) => ({
            value: each.duty,
            label: t(`incidents.duties.${each.duty}.title`),
          }))}
          onChange={(notice) => onGo({ notice })}
        />
        <SelectField
          label={t('incidents.language')}
          value={language}
          options={locales.map((value) => ({ value, label: t(`incidents.languages.${value}`) }))}
          onChange={(chosen) => onGo({ language: chosen })}
        />
      </div>
      <OneNotice key={duty} duty={duty} {...props} />
    </>
  );
}

import { useStore } from '@nanostores/react';
import { CircleAlert, CircleCheck, Info, X } from 'lucide-react';
import { island, usePage } from '#site/lib/island.tsx';
import { $snackbar, hideSnackbar } from '#site/lib/snackbar.ts';
import { IconButton } from '#site/ui/Button.tsx';

const looks = {
  error: { Icon: CircleAlert, tone: 'critical' },
  success: { Icon: CircleCheck, tone: 'good' },
  info: { Icon: Info, tone: 'info' },
};

export const Snackbar = island(() => {
  const { t } = usePage();
  const { show, message, color } = useStore($snackbar, { ssr: 'initial' });
  const { Icon, tone } = looks[color];
  return (
    <div className="snackbar-area" role="alert" aria-live="assertive">
      {show && (
        <div className={`snackbar tone-${tone}`}>
          <Icon />
          <p>{message}</p>
          <IconButton icon={X} label={t('common.close')} onClick={hideSnackbar} />
        </div>
      )}
    </div>
  );
});

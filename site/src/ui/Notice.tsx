import { Info, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

interface NoticeProps {
  isWarning?: boolean;
  action?: ReactNode;
  children: ReactNode;
}

export function Notice({ isWarning = false, action, children }: NoticeProps): ReactNode {
  return (
    <div className={`notice tone-${isWarning ? 'medium' : 'info'}`}>
      {isWarning ? <TriangleAlert /> : <Info />}
      <p>{children}</p>
      {action}
    </div>
  );
}

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  /** What to do next. */
  text?: string;
  action?: ReactNode;
}

export function EmptyState({ icon: Icon, title, text, action }: EmptyStateProps): ReactNode {
  return (
    <div className="empty-state" role="status">
      <Icon />
      <strong>{title}</strong>
      {text && <p>{text}</p>}
      {action}
    </div>
  );
}

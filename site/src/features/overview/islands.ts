// One script for all of the page's islands: twelve would compress worse, and pass its budget.
export { GettingStarted } from './GettingStarted.tsx';
export { AttackSurfaceGrade } from './widgets/AttackSurfaceGrade.tsx';
export { Deadlines } from './widgets/Deadlines.tsx';
export { Employees } from './widgets/Employees.tsx';
export { Exploited } from './widgets/Exploited.tsx';
export { Lookalikes } from './widgets/Lookalikes.tsx';
export { MostUrgent } from './widgets/MostUrgent.tsx';
export { OpenFindings } from './widgets/OpenFindings.tsx';
export { QuotaLeft } from './widgets/QuotaLeft.tsx';
export { Ransomware } from './widgets/Ransomware.tsx';
export { SourceHealth } from './widgets/SourceHealth.tsx';
export { Suppliers } from './widgets/Suppliers.tsx';

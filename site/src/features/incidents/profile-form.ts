import { type Duty, duties, dutyRules } from '#shared/catalog/incidents.ts';
import { day } from '#shared/contract/fields.ts';
import type { IncidentProfile } from '#shared/contract/incidents.ts';
import { linesOf } from '#site/lib/lines.ts';

/** The standing facts as they are typed. */
export interface ProfileForm extends Omit<IncidentProfile, 'periods' | 'workingDays' | 'holidays'> {
  periods: Record<Duty, string>;
  workingDays: string[];
  holidays: string;
}

export function formOf({ periods, workingDays, holidays, ...facts }: IncidentProfile): ProfileForm {
  const typed = duties.map((duty) => [duty, String(periods[duty] ?? dutyRules[duty].period)]);
  return {
    ...facts,
    periods: Object.fromEntries(typed),
    workingDays: workingDays.map(String),
    holidays: holidays.map((each) => `${each.day} ${each.name}`.trim()).join('\n'),
  };
}

/** A date and then its name, also as two cells pasted from a spreadsheet. */
function holidayIn(line: string): IncidentProfile['holidays'][number] {
  const [, date = '', name = ''] = /^([^\s,;]*)[\s,;]*(.*)$/s.exec(line) ?? [];
  return { day: date, name };
}

export const unreadableHoliday = ({ holidays }: ProfileForm): string | undefined =>
  linesOf(holidays).find((line) => !day.safeParse(holidayIn(line).day).success);

export function profileOf({ periods, workingDays, holidays, ...facts }: ProfileForm): IncidentProfile {
  const own = duties.filter((duty) => periods[duty].trim() && Number(periods[duty]) !== dutyRules[duty].period);
  return {
    ...facts,
    periods: Object.fromEntries(own.map((duty) => [duty, Number(periods[duty])])),
    workingDays: workingDays.map(Number),
    holidays: linesOf(holidays).map(holidayIn),
  };
}

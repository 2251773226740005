import { apiKeyActivity } from './api-keys.ts';
import { attackSurfaceActivity } from './attack-surface.ts';
import { brandActivity } from './brand.ts';
import { exchangeActivity } from './exchange.ts';
import { incidentActivity } from './incidents.ts';
import type { Translate } from './locales.ts';
import { permissionMessage } from './permissions.ts';
import { reportActivity } from './reports.ts';
import { singleSignOnActivity } from './single-sign-on.ts';
import { supplyChainActivity } from './supply-chain.ts';
import { upkeepActivity } from './upkeep.ts';

/** Every action that is logged, by the topic that the log is filtered on. */
export const activityTopics = {
  'sign-in': ['signedIn', 'signedOut', 'signInFailed', 'accountBlocked', 'signInEnded', 'recoveryCodeUsed'],
  account: [
    'profileUpdated',
    'passwordChanged',
    'passwordReset',
    'twoFactorEnabled',
    'twoFactorDisabled',
    'twoFactorReset',
    'recoveryCodesRenewed',
  ],
  team: [
    'memberInvited',
    'invitationResent',
    'invitationAccepted',
    'memberUpdated',
    'memberDeactivated',
    'memberReactivated',
    'memberDeleted',
    'ownershipTransferred',
    'twoFactorRequired',
    'twoFactorOptional',
  ],
  organisation: [
    'organisationCreated',
    'organisationUpdated',
    'claimAdded',
    'claimVerified',
    'claimApproved',
    'claimWithdrawn',
    'claimLapsed',
    'claimRemoved',
  ],
  alerts: [
    'targetEmailAdded',
    'targetEmailUpdated',
    'targetEmailRemoved',
    'targetEmailsImported',
    'ownerAsked',
    'ownerConfirmed',
    'ownerWithdrew',
    'broadcastSent',
    'channelAdded',
    'channelUpdated',
    'channelRemoved',
    'channelTested',
    'deliveryRetried',
  ],
  patrols: [
    'targetSaved',
    'targetRemoved',
    'detectionSaved',
    'detectionStopped',
    'detectionContinued',
    'detectionRemoved',
    'patrolSaved',
    'patrolStopped',
    'patrolContinued',
    'patrolStarted',
    'patrolRemoved',
  ],
  passwords: ['passwordSearched', 'passwordUnmasked'],
  data: [
    'findingUpdated',
    'findingAssigned',
    'findingScheduled',
    'findingCommented',
    'findingsExported',
    'activityExported',
    'resultsExported',
    'fileDownloaded',
    'itemSaved',
    'itemUnsaved',
    'pagePreviewed',
    'feedExported',
    'productWatched',
    'productUnwatched',
    'indicatorLookedUp',
  ],
  'attack-surface': attackSurfaceActivity,
  brand: brandActivity,
  'supply-chain': supplyChainActivity,
  incidents: incidentActivity,
  reports: reportActivity,
  integrations: [...apiKeyActivity, ...exchangeActivity, ...singleSignOnActivity],
  operator: [
    ...upkeepActivity,
    'feedEnabled',
    'feedDisabled',
    'feedConfigured',
    'feedSynced',
    'fileUploaded',
    'importCancelled',
    'datasetUpdated',
    'datasetRemoved',
    'blocklistUpdated',
    'retentionUpdated',
    'failureDismissed',
    'sampleLoaded',
    'sampleRemoved',
    'mailRead',
    'organisationSuspended',
    'organisationResumed',
    'organisationExported',
    'organisationDeleted',
    'unmaskingAllowed',
    'unmaskingWithheld',
    'planSaved',
    'planDeleted',
    'planAssigned',
    'quotaGranted',
    'mailConfigured',
    'publicSiteUpdated',
    'jobStarted',
    'maintenanceOn',
    'maintenanceOff',
    'signUpOn',
    'signUpOff',
    'operatorRecovered',
  ],
} as const;

export type ActivityTopic = keyof typeof activityTopics;
export type ActivityAction = (typeof activityTopics)[ActivityTopic][number];

/** An entry as a sentence. Details that are themselves names from a catalogue are translated too. */
export function describeActivity(
  { action, details }: { action: string; details: Record<string, string | number> },
  t: Translate,
): string {
  const status = details.status && t(`findings.status.${details.status}`);
  const role = details.role && t(`team.roles.${details.role}`);
  const module = details.module && t(`modules.${details.module}.title`);
  const name = action === 'jobStarted' ? t(`installation.jobNames.${details.name}`) : details.name;
  const held = String(details.permissions ?? '').match(/[\w.-]+/g) ?? [];
  const permissions = held.map((permission) => t(permissionMessage(permission))).join(', ');
  const sentence = t(`activity.actions.${action}`, { ...details, status, role, module, name, permissions });
  return details.apiKey ? `${sentence} (${t('activity.throughKey', { name: details.apiKey })})` : sentence;
}

export { type Dated, timelineOf } from '#core/supply-chain/timeline.ts';

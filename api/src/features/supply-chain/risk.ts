export { factorsOf } from '#core/supply-chain/risk.ts';

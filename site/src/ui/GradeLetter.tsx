import type { ReactNode } from 'react';
import type { Grade } from '#shared/contract/attack-surface.ts';
import type { Tone } from './Badge.tsx';
import './styles/grade-letter.css';

const tones: Record<Grade['letter'], Tone> = { A: 'good', B: 'good', C: 'medium', D: 'high', F: 'critical' };

export function GradeLetter({ grade: { letter } }: { grade: Grade }): ReactNode {
  return <span className={`surface-grade tone-${tones[letter]}`}>{letter}</span>;
}

export const samples = [
  [{ ip_address: '192.0.2.7', port: 443, status: 'online', malware: 'Uji', first_seen: '2026-01-05 10:00:00' }],
];

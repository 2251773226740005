export const samples = ['a_b.palsu.example\r\nBücher.example.\n'];

export const samples = [
  'Nama Perusahaan;NIB;Negara;Situs web;Induk\n"PT Satu; Dua";0012.34;Singapura;https://www.satu.example/a;77\n',
];

export const samples = ['https://palsu.example/masuk?email=a@example.com&pass=x#y\n'];

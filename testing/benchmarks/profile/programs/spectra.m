% Dense and sparse solves, transforms, sorting, and a loop in the interpreter.
rand("seed", 1);
a = rand(900);
for i = 1:25
  x = a \ (a * a);
  spectrum = fft2(a);
  sorted = sort(a(:));
end
values = eig(a + a');
total = 0;
for i = 1:1500000
  total += mod(i, 7);
end
disp(total);

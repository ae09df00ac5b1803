% Octave's operators and factorisations.
randn("seed", 2);
a = randn(800);
b = randn(2000, 300);
for round = 1:2
  s = a' * a;
  x = a \ (a * s);
  x = inv(a);
  x = b \ b(:, 1:10);
  r = chol(s);
  [q, r] = qr(b, 0);
  [v, d] = eig(s);
  d = svd(a);
  d = eig(a(1:400, 1:400));
end

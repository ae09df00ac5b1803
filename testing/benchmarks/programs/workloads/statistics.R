# Regressions, principal components and a covariance's factors.
set.seed(2)
x <- matrix(rnorm(10000 * 150), 10000)
y <- x[, 1] + rnorm(10000)
a <- matrix(rnorm(800^2), 800)
for (round in 1:2) {
    s <- crossprod(a)
    results <- list(lm(y ~ x), prcomp(x), solve(a), chol(s), eigen(s), svd(a), a %*% s)
}

# Fits, sorting, and a loop in the interpreter.
set.seed(1)
x <- matrix(rnorm(4000 * 200), 4000)
y <- x %*% rnorm(200) + rnorm(4000)
for (i in 1:20) fit <- lm.fit(x, y)
for (i in 1:20) values <- svd(crossprod(x))$d
for (i in 1:16) sorted <- sort(runif(1e6))
distances <- dist(x[1:2400, ])
total <- 0
for (i in 1:4e7) total <- total + i %% 7
cat(total, "\n")

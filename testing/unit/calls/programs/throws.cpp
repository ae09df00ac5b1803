// An error handler that throws, as Octave's does, and then a call from deeper in the stack.
#include <cstdio>

extern "C" void dpotrf_(const char *, const int *, double *, const int *, int *, std::size_t);

extern "C" void xerbla_()
{
    throw 1;
}

static void factor(int n)
{
    double a = 1;
    int lda = 1, info;
    dpotrf_("L", &n, &a, &lda, &info, 1);
}

static void factor_from_deeper()
{
    [[maybe_unused]] volatile char untouched[1 << 16];
    factor(1);
}

int main()
{
    try {
        factor(2);
    } catch (int) {
        std::puts("caught");
    }
    factor_from_deeper();
}

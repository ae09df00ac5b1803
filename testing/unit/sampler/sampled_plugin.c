#include "spin.h"

__attribute__((visibility("default"))) void WORK(double seconds);
DEFINE_WORK(WORK)

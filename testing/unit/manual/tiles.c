#include <flopwatch.h>
#include <unistd.h>

int main(void)
{
#include "regions_c_2.inc"
}

#include "gpu/trace/card_names.h"

#include "gpu/context.h"

#include <stdatomic.h>
#include <stddef.h>

enum { MOST_KEPT_CARDS = 64, KEPT_CARD_NAME_BYTES = 96 };

static char kept_card_names[MOST_KEPT_CARDS][KEPT_CARD_NAME_BYTES + 1];
static atomic_uint kept_cards;

void fw_card_names_keep(void)
{
    static atomic_bool asked;
    void *context;
    const fw_cuda_driver *cuda = asked ? NULL : fw_cuda_in_use(&context);
    if (!cuda || atomic_exchange(&asked, true))
        return;
    const int count = fw_cuda_visible_devices();
    for (int device = 0; device < count && device < MOST_KEPT_CARDS; device++) {
        if (cuda->device_name(kept_card_names[device], KEPT_CARD_NAME_BYTES, device))
            return;
        kept_cards++;
    }
}

const char *fw_kept_card_name(unsigned device)
{
    return device < kept_cards ? kept_card_names[device] : NULL;
}

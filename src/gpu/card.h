/* What a card is, and the roofs that follow from that. */
#ifndef FW_GPU_CARD_H
#define FW_GPU_CARD_H

#include "results/machine/roofs.h"

typedef struct {
    char name[256];
    char pci_bus_id[32];
    int compute_capability; /* 90 for 9.0 */
    int multiprocessors;
    int max_sm_clock_khz;
    int memory_clock_khz;
    int memory_bus_bits;
    bool integrated; /* it shares the host's memory */
} fw_card;

/* Asks the driver, which the program must have started, and NVML. False if there is no such card.
 */
bool fw_card_describe(int device, fw_card *card);

/* At the card's highest clocks. */
fw_roofs fw_card_roofs(const fw_card *card);

/* That roof alone, without the milliseconds that NVML takes to start. */
double fw_card_memory_roof(int device);

#endif

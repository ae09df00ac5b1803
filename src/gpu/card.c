#include "gpu/card.h"

#include "gpu/driver.h"
#include "gpu/nvml.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* The values of CUdevice_attribute. */
enum {
    CARD_PCI_BUS = 33,
    CARD_PCI_DEVICE = 34,
    CARD_PCI_DOMAIN = 50,
    CARD_MAJOR = 75,
    CARD_MINOR = 76
};

static int card_attribute(int device, int attribute)
{
    int value = 0;
    fw_cuda()->device_attribute(&value, attribute, device);
    return value;
}

static bool card_ask_driver(int device, fw_card *card)
{
    *card = (fw_card){0};
    if (!fw_cuda() || fw_cuda()->device_name(card->name, sizeof card->name, device) != 0)
        return false;
    snprintf(card->pci_bus_id, sizeof card->pci_bus_id, "%04x:%02x:%02x.0",
             card_attribute(device, CARD_PCI_DOMAIN), card_attribute(device, CARD_PCI_BUS),
             card_attribute(device, CARD_PCI_DEVICE));
    card->compute_capability =
        10 * card_attribute(device, CARD_MAJOR) + card_attribute(device, CARD_MINOR);
    card->multiprocessors = card_attribute(device, FW_CUDA_ATTRIBUTE_MULTIPROCESSORS);
    card->memory_clock_khz = card_attribute(device, FW_CUDA_ATTRIBUTE_MEMORY_CLOCK_KHZ);
    card->memory_bus_bits = card_attribute(device, FW_CUDA_ATTRIBUTE_MEMORY_BUS_BITS);
    card->integrated = card_attribute(device, FW_CUDA_ATTRIBUTE_INTEGRATED);
    card->max_sm_clock_khz = card_attribute(device, FW_CUDA_ATTRIBUTE_CLOCK_KHZ);
    return true;
}

bool fw_card_describe(int device, fw_card *card)
{
    if (!card_ask_driver(device, card))
        return false;
    /* The driver's clock is only a typical one, which GeForce cards boost well past. */
    fw_nvml nvml;
    if (fw_nvml_open(&nvml, card->pci_bus_id)) {
        unsigned mhz;
        if (nvml.highest_clock(nvml.device, FW_NVML_CLOCK_SM, &mhz) == 0)
            card->max_sm_clock_khz = 1000 * (int)mhz;
        nvml.shutdown();
    }
    return true;
}

/* Dense flops for each multiprocessor and clock, in the order of fw_unit. 0 is none, or not known:
 * cards of capability 7.5, 8.6, 8.9 and 12.0 are sold with tensor cores at full or at half rate. */
static const struct {
    int compute_capability;
    int flops[FW_UNIT_COUNT];
} card_architectures[] = {
    {70, {64, 128, 0, 0, 1024}},
    {75, {4, 128}},
    {80, {64, 128, 128, 1024, 2048}},
    {86, {4, 256}},
    {89, {4, 256}},
    {90, {128, 256, 256, 2048, 4096, 8192}},
    {100, {128, 256, 128, 4096, 8192}},
    {120, {4, 256}},
};

/* These have Hopper's capability, but were sold with much of its arithmetic turned off. */
static bool card_is_cut_down(const char *name)
{
    const char *h20 = strstr(name, " H20");
    return strstr(name, " H800") || (h20 && !isdigit((unsigned char)h20[strlen(" H20")]));
}

fw_roofs fw_card_roofs(const fw_card *card)
{
    fw_roofs roofs;
    fw_record_init(&fw_roofs_type, &roofs);
    for (size_t i = 0; i < sizeof card_architectures / sizeof *card_architectures; i++) {
        if (card_architectures[i].compute_capability != card->compute_capability ||
            card_is_cut_down(card->name))
            continue;
        for (int unit = 0; unit < FW_UNIT_COUNT; unit++)
            if (card_architectures[i].flops[unit])
                roofs.gflops[unit] = card->max_sm_clock_khz / 1e6 * card->multiprocessors *
                                     card_architectures[i].flops[unit];
    }
    /* A card's own memory makes two transfers a clock. The clock of shared memory is reported now
     * in that way and now as the rate of transfers, as on GB10, so it gives no roof. */
    if (!card->integrated && card->memory_clock_khz > 0 && card->memory_bus_bits > 0)
        roofs.gbytes_per_second = 2 * card->memory_clock_khz / 1e6 * card->memory_bus_bits / 8;
    return roofs;
}

double fw_card_memory_roof(int device)
{
    fw_card card;
    card_ask_driver(device, &card);
    return fw_card_roofs(&card).gbytes_per_second;
}

#include "driver/sensors.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/usage.h"
#include "gpu/nvml.h"
#include "results/record.h"

struct fw_sensors {
    fw_nvml nvml;
    pthread_t thread;
    atomic_bool closing;
    atomic_bool has_news; /* a reading was added since the last was taken */
    pthread_mutex_t lock; /* guards what follows */
    fw_reading sum;
    int clock_readings, power_readings;
};

static const fw_reading nothing_read = {NAN, NAN, -1};

/* From Ampere on, the plain query averages over the last second, which would blur a short run. */
static double read_watts(const fw_sensors *sensors)
{
    fw_nvml_field instant = {.id = FW_NVML_FIELD_POWER_INSTANT};
    if (sensors->nvml.fields(sensors->nvml.device, 1, &instant) == 0 && instant.status == 0)
        return instant.value.milliwatts / 1e3;
    unsigned milliwatts;
    return sensors->nvml.power(sensors->nvml.device, &milliwatts) == 0 ? milliwatts / 1e3 : NAN;
}

int64_t fw_join_reasons(int64_t first, int64_t second)
{
    return first < 0 ? second : second < 0 ? first : first | second;
}

/* The queries may be slow, so the lock is not held while they run. */
static void add_reading(fw_sensors *sensors)
{
    unsigned mhz;
    unsigned long long reasons;
    const double watts = read_watts(sensors);
    const bool has_clock = sensors->nvml.clock(sensors->nvml.device, FW_NVML_CLOCK_SM, &mhz) == 0;
    const bool has_reasons = sensors->nvml.reasons(sensors->nvml.device, &reasons) == 0;

    pthread_mutex_lock(&sensors->lock);
    fw_reading *sum = &sensors->sum;
    sum->watts = fw_sum_of_known(sum->watts, watts);
    sum->sm_clock_mhz = fw_sum_of_known(sum->sm_clock_mhz, has_clock ? (double)mhz : NAN);
    sum->throttle_reasons =
        fw_join_reasons(sum->throttle_reasons, has_reasons ? (int64_t)reasons : -1);
    sensors->power_readings += !isnan(watts);
    sensors->clock_readings += has_clock;
    sensors->has_news = true;
    pthread_mutex_unlock(&sensors->lock);
}

static void *keep_reading(void *argument)
{
    fw_sensors *sensors = argument;
    while (!sensors->closing) {
        add_reading(sensors);
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    }
    return NULL;
}

fw_sensors *fw_sensors_open(const char *pci_bus_id)
{
    fw_nvml nvml;
    if (!fw_nvml_open(&nvml, pci_bus_id))
        return NULL;
    fw_sensors *sensors = malloc(sizeof *sensors);
    if (sensors) {
        *sensors =
            (fw_sensors){.nvml = nvml, .lock = PTHREAD_MUTEX_INITIALIZER, .sum = nothing_read};
        if (pthread_create(&sensors->thread, NULL, keep_reading, sensors) == 0)
            return sensors;
    }
    free(sensors);
    nvml.shutdown();
    return NULL;
}

fw_reading fw_sensors_take(fw_sensors *sensors)
{
    if (!sensors)
        return nothing_read;
    if (!sensors->has_news)
        add_reading(sensors);
    pthread_mutex_lock(&sensors->lock);
    fw_reading reading = sensors->sum;
    reading.watts /= sensors->power_readings;
    reading.sm_clock_mhz /= sensors->clock_readings;
    sensors->sum = nothing_read;
    sensors->clock_readings = sensors->power_readings = 0;
    sensors->has_news = false;
    pthread_mutex_unlock(&sensors->lock);
    return reading;
}

double fw_power_limit_watts(const fw_sensors *sensors)
{
    unsigned milliwatts;
    const bool known = sensors && sensors->nvml.power_limit(sensors->nvml.device, &milliwatts) == 0;
    return known ? milliwatts / 1e3 : NAN;
}

void fw_sensors_close(fw_sensors *sensors)
{
    if (!sensors)
        return;
    sensors->closing = true;
    pthread_join(sensors->thread, NULL);
    sensors->nvml.shutdown();
    free(sensors);
}

void fw_set_throttle_text(char **text, int64_t reasons)
{
    /* Bit 0x1 says only that the card was idle at some moment, as it is between samples. */
    static const struct {
        int64_t bits;
        const char *name;
    } known[] = {{0x2, "clocks set"},       {0x4, "power cap"},       {0x8, "hardware slowdown"},
                 {0x10, "sync boost"},      {0x20 | 0x40, "thermal"}, {0x80, "power brake"},
                 {0x100, "display"},        {0x200, "board limit"},   {0x400, "reliability"},
                 {~(int64_t)0x7ff, "other"}};
    char names[160] = "";
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        const size_t used = strlen(names);
        if (reasons & known[i].bits)
            snprintf(names + used, sizeof names - used, "%s%s", used ? "+" : "", known[i].name);
    }
    FW_NEED_MEMORY(fw_set_text(text, reasons < 0 ? NULL : *names ? names : "none"));
}

/* The names of the visible cards, kept for a report that comes when CUDA has shut down. */
#ifndef FW_GPU_TRACE_CARD_NAMES_H
#define FW_GPU_TRACE_CARD_NAMES_H

/* Asks the driver once, as soon as the program has started it. */
void fw_card_names_keep(void);

/* NULL if it was not kept. */
const char *fw_kept_card_name(unsigned device);

#endif

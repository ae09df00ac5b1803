#ifndef FW_ENGINE_HOST_H
#define FW_ENGINE_HOST_H

/* What this process can still take without swapping, or being killed by its container's limit. */
double fw_host_free_bytes(void);

#endif

/* What every flopwatch header needs. Include <flopwatch.h> instead. */
#ifndef FLOPWATCH_API_H
#define FLOPWATCH_API_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FLOPWATCH_VERSION "0.2.0"

#if defined(_WIN32) && defined(FW_BUILDING_DLL)
#define FW_API __attribute__((dllexport))
#else
#define FW_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
#define FW_BEGIN_DECLARATIONS extern "C" {
#define FW_END_DECLARATIONS }
#else
#define FW_BEGIN_DECLARATIONS
#define FW_END_DECLARATIONS
#endif

/* A variable name that is unique to the line of the macro that asks for it. */
#define FW_PASTE(a, b) a##b
#define FW_PASTE_EXPANDED(a, b) FW_PASTE(a, b)
#define FW_LINE_NAME(stem) FW_PASTE_EXPANDED(stem, __LINE__)

#endif

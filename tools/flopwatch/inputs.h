/* Finding and reading the results files that a command was given. */
#ifndef FW_CLI_INPUTS_H
#define FW_CLI_INPUTS_H

#include "results/results.h"

/* Appends what a folder holds, in natural order: its results files, or else its subfolders. Hidden
 * entries and traces are passed over. Appends nothing if `folder` is a file. */
void fw_list_files(const char *folder, fw_text_list *paths);
void fw_list_subfolders(const char *folder, fw_text_list *paths);

bool fw_is_folder(const char *path);

/* Appends a file, or the results files in a folder and in its subfolders, of which there must be
 * some. */
void fw_list_input(const char *path, fw_text_list *paths);

/* Reads a file into uninitialised `results`, or refuses it. */
void fw_read_input(const char *path, fw_results *results);

#endif

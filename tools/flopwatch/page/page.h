/* Pages of HTML, each one file that loads nothing. Every figure is worked out here, in C; the
 * scripts only draw, zoom, sort and filter. */
#ifndef FW_CLI_PAGE_PAGE_H
#define FW_CLI_PAGE_PAGE_H

#include "compare/verdicts.h"
#include "report/document.h"

void fw_write_report_page(FILE *stream, const fw_document *document);

/* `names` are the two sides'. It shows the `top` rows that matter most. */
void fw_write_comparison_page(FILE *stream, const fw_verdicts *verdicts, const char *const names[2],
                              size_t top);

#endif

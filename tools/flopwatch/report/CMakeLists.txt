target_sources(flopwatch_commands PRIVATE document.c page.c report.c selection.c)

target_sources(flopwatch_commands PRIVATE document.c report.c selection.c)

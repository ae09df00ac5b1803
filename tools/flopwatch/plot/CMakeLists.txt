target_sources(flopwatch_commands PRIVATE cases.c figure.c gnuplot.c labels.c plot.c rate.c ratio.c
  regions.c roofline.c script.c sustained.c threads.c)

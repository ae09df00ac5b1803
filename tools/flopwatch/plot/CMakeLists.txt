target_sources(flopwatch_commands PRIVATE figure.c gnuplot.c labels.c plot.c rate.c roofline.c
  script.c sustained.c)

target_sources(flopwatch_common_objects PRIVATE call.c catalogue.c counts.c flops.c names.c
                                                operand.c shapes.c)

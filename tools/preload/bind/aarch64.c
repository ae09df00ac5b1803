/* The trampoline for the AAPCS64 ABI. */
#include "preload/bind/trampoline.h"

_Static_assert(offsetof(fw_frame, linkage) == 8 && offsetof(fw_frame, reals) == 32 &&
                   offsetof(fw_frame, registers) == 64 && offsetof(fw_frame, stack) == 144,
               "the offsets below");

// clang-format off
__asm__(
    ".pushsection .text\n"
    FW_FUNCTION_MACROS
    ".macro open_frame\n"
    "   stp x29, x30, [sp, -16]!\n"
    "   .cfi_def_cfa_offset 16\n"
    "   .cfi_offset x29, -16\n"
    "   .cfi_offset x30, -8\n"
    "   mov x29, sp\n"
    "   .cfi_def_cfa_register x29\n"
    ".endm\n"
    ".macro close_frame\n"
    "   mov sp, x29\n"
    "   ldp x29, x30, [sp], 16\n"
    "   .cfi_def_cfa sp, 0\n"
    "   .cfi_restore x29\n"
    "   .cfi_restore x30\n"
    ".endm\n"
    /* `move` is ldp or stp. */
    ".macro move_arguments move, frame\n"
    "   \\move d0, d1, [\\frame, 32]\n"
    "   \\move d2, d3, [\\frame, 48]\n"
    "   \\move x0, x1, [\\frame, 64]\n"
    "   \\move x2, x3, [\\frame, 80]\n"
    "   \\move x4, x5, [\\frame, 96]\n"
    "   \\move x6, x7, [\\frame, 112]\n"
    ".endm\n"

    "begin_function fw_thunks\n"
    "   .set thunk, 0\n"
    "   .rept " FW_SPELL(FW_THUNK_COUNT) "\n"
    "   hint 34\n" /* bti c */
    "   mov w9, thunk\n"
    "   b fw_trampoline\n"
    "   .balign " FW_SPELL(FW_THUNK_BYTES) "\n"
    "   .set thunk, thunk + 1\n"
    "   .endr\n"
    "end_function fw_thunks\n"

    /* As in x86_64.c. It keeps x16, by which the dynamic linker finds a lazy slot. */
    "begin_function fw_trampoline\n"
    "   open_frame\n"
    "   sub sp, sp, 128\n"
    "   move_arguments stp, sp\n"
    "   str x16, [sp, 8]\n"
    "   mov x0, sp\n"
    "   mov w1, w9\n"
    "   bl fw_intercept\n"
    "   mov x17, x0\n"
    "   move_arguments ldp, sp\n"
    "   ldp x16, x9, [sp, 8]\n"
    "   close_frame\n"
    "   cbz x17, 1f\n"
    "   br x17\n"
    "1: mov x0, x9\n"
    "   ret\n"
    "end_function fw_trampoline\n"

    "begin_function fw_forward\n"
    FW_PERSONALITY
    "   open_frame\n"
    "   str x0, [sp, -16]!\n"
    "   mov x9, x0\n"
    "   mov x17, x1\n"
    "   b 2f\n"
    "1: add x10, x9, x2, lsl 3\n"
    "   ldp x10, x11, [x10, 144]\n"
    "   stp x10, x11, [sp, -16]!\n"
    "2: subs x2, x2, 2\n"
    "   b.pl 1b\n"
    "   move_arguments ldp, x9\n"
    "   blr x17\n"
    "   ldr x9, [x29, -16]\n"
    "   str x0, [x9, 16]\n"
    "   stp d0, d1, [x9, 32]\n"
    "   close_frame\n"
    "   ret\n"
    "end_function fw_forward\n"
    ".popsection\n");
// clang-format on

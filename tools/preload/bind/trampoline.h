/* The machine code between a caller and fw_intercept(). It passes arguments and results on without
 * knowing their types, so it suits every compiler's hidden lengths and complex results. Each
 * processor has a file, and its header gives FW_REGISTER_WORDS and the relocations' numbers. */
#ifndef FW_PRELOAD_BIND_TRAMPOLINE_H
#define FW_PRELOAD_BIND_TRAMPOLINE_H

#include FW_PROCESSOR_HEADER

#include <stddef.h>
#include <stdint.h>
#include <unwind.h>

#define FW_THUNK_COUNT 16384
#define FW_THUNK_BYTES 16

/* For the assembler. */
#define FW_SPELL(number) FW_SPELL_EXPANDED(number)
#define FW_SPELL_EXPANDED(number) #number
#define FW_PERSONALITY "   .cfi_personality 0x1b, fw_forward_is_unwound\n" /* a 32-bit offset */
#define FW_FUNCTION_MACROS                                                                         \
    ".macro begin_function name\n"                                                                 \
    "   .balign 16\n"                                                                              \
    "   .globl \\name\n"                                                                           \
    "   .hidden \\name\n"                                                                          \
    "   .type \\name, %function\n"                                                                 \
    "\\name:\n"                                                                                    \
    "   .cfi_startproc\n"                                                                          \
    ".endm\n"                                                                                      \
    ".macro end_function name\n"                                                                   \
    "   .cfi_endproc\n"                                                                            \
    "   .size \\name, . - \\name\n"                                                                \
    ".endm\n"

/* A call in progress, on the caller's stack. A word is an integer or pointer argument. */
typedef struct fw_frame {
    const struct fw_frame *self; /* while the call is forwarded */
    uintptr_t linkage;           /* a register that lazy binding needs, on some processors */
    uintptr_t result;
    uintptr_t spare;   /* keeps the stack aligned to 16 bytes */
    uint64_t reals[4]; /* the floating-point arguments; then the first two are results */
    uintptr_t registers[FW_REGISTER_WORDS];
    uintptr_t frame_pointer;
    const void *return_address;
    uintptr_t stack[];
} fw_frame;

/* Where a frame keeps a word. */
static inline size_t fw_word_offset(size_t index)
{
    return index < FW_REGISTER_WORDS
               ? offsetof(fw_frame, registers) + index * sizeof(uintptr_t)
               : offsetof(fw_frame, stack) + (index - FW_REGISTER_WORDS) * sizeof(uintptr_t);
}

static inline uintptr_t fw_word_at(const fw_frame *frame, size_t offset)
{
    return *(const uintptr_t *)((const char *)frame + offset);
}

/* Each thunk calls fw_intercept() with its own number. */
extern __attribute__((visibility("hidden"))) const char fw_thunks[];

/* Returns NULL if the frame holds the results. Otherwise the call goes on at the address returned,
 * as if the caller had gone straight there. */
const void *fw_intercept(fw_frame *frame, uint32_t thunk);

/* Calls `target` with the frame's arguments, an even number of them on the stack, and leaves its
 * results in the frame. */
void fw_forward(fw_frame *frame, const void *target, size_t stack_words);

/* The "personality" of fw_forward(), which the unwinder calls as an exception passes through it. */
__attribute__((visibility("hidden"))) _Unwind_Reason_Code
fw_forward_is_unwound(int version, _Unwind_Action actions);

#endif

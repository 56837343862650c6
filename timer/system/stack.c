/* A stack of our own. It is entered by a plain call: swapcontext would make AddressSanitizer warn
 * in the user's program, and musl lacks it. */
#include "stack.h"

#if defined(__linux__) && defined(__LP64__) && (defined(__x86_64__) || defined(__aarch64__))
#include <sys/mman.h>

#include "scratch.h"

/* Only the pages that are touched cost memory. Valgrind takes a move by over 2 MiB for a switch. */
enum { STACK_BYTES = 4 << 20, FENCE_BYTES = 64 << 10 };

/* Calls work(argument) with the stack pointer at `top`. */
void sunTimerCallOnStack(void* argument, void (*work)(void*), void* top);

/* clang-format off */
__asm__(".pushsection .text\n"
        ".p2align 4\n"
        ".globl sunTimerCallOnStack\n"
        ".hidden sunTimerCallOnStack\n"
        ".type sunTimerCallOnStack, %function\n"
        "sunTimerCallOnStack:\n"
        ".cfi_startproc\n"
#ifdef __x86_64__
        "pushq %rbp\n"
        ".cfi_def_cfa_offset 16\n"
        ".cfi_offset %rbp, -16\n"
        "movq %rsp, %rbp\n"
        ".cfi_def_cfa_register %rbp\n"
        "movq %rdx, %rsp\n"
        "callq *%rsi\n"
        "leave\n"
        ".cfi_def_cfa %rsp, 8\n"
#else
        "stp x29, x30, [sp, #-16]!\n"
        "mov x29, sp\n"
        ".cfi_def_cfa x29, 16\n"
        ".cfi_offset x29, -16\n"
        ".cfi_offset x30, -8\n"
        "mov sp, x2\n"
        "blr x1\n"
        "mov sp, x29\n"
        "ldp x29, x30, [sp], #16\n"
        ".cfi_def_cfa sp, 0\n"
#endif
        "ret\n"
        ".cfi_endproc\n"
        ".size sunTimerCallOnStack, . - sunTimerCallOnStack\n"
        ".popsection\n");
/* clang-format on */

void sunTimerOnOwnStack(void (*work)(void* argument), void* argument) {
  char* stack = sunTimerPagesTake(STACK_BYTES);
  if (!stack) {
    work(argument);
    return;
  }
  mprotect(stack, FENCE_BYTES, PROT_NONE);
  sunTimerCallOnStack(argument, work, stack + STACK_BYTES);
  sunTimerPagesGiveBack(stack, STACK_BYTES);
}
#else
void sunTimerOnOwnStack(void (*work)(void* argument), void* argument) { work(argument); }
#endif

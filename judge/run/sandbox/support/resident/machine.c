/* What cannot be said in C. */
#include "run/sandbox/support/resident/core.h"

#define TEXT_OF(value) #value
#define TEXT(value) TEXT_OF(value)
#define LABEL(name) ".globl " #name "\n.hidden " #name "\n" #name ":\n"
#define EACH_VECTOR(line) ".irp number, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n" line "\n.endr\n"
/* The top of the resident's stack is also where the program's stack pointer is kept. */
#define OWN_STACK_TOP "$" TEXT(CORE_ADDRESS) " + (128 << 10)"
_Static_assert(offsetof(Core, program_stack) == 128 << 10, "OWN_STACK_TOP is out of date");

/* clang-format off */
__asm__(".text\n"
        LABEL(kernel_call)
        "mov (%rdi), %rax\n"
        "mov 16(%rdi), %rsi\n"
        "mov 24(%rdi), %rdx\n"
        "mov 32(%rdi), %r10\n"
        "mov 40(%rdi), %r8\n"
        "mov 48(%rdi), %r9\n"
        "mov 8(%rdi), %rdi\n"
        "syscall\n"
        LABEL(kernel_call_return)
        "ret\n"

        LABEL(signal_return)
        "mov $" TEXT(SYS_rt_sigreturn) ", %eax\n"
        "syscall\n"
        LABEL(signal_return_end)
        "ud2\n"

        /* The registers and the floating-point modes go on the program's stack, which is put back
         * with the rest of its memory. */
        LABEL(machine_save)
        ".irp register, rbx, rbp, r12, r13, r14, r15, rax\n"
        "push %\\register\n"
        ".endr\n"
        "stmxcsr (%rsp)\n"
        "fnstcw 4(%rsp)\n"
        "movabs " OWN_STACK_TOP ", %rax\n"
        "mov %rsp, (%rax)\n"
        "mov %rax, %rsp\n"
        "call *%rdi\n"
        "ud2\n"

        /* What is pushed last is a Call. */
        LABEL(machine_enter)
        "mov %rsp, %r11\n"
        "movabs " OWN_STACK_TOP ", %rsp\n"
        ".irp register, r11, rcx, r9, r8, r10, rdx, rsi, rdi, rax\n"
        "push %\\register\n"
        ".endr\n"
        "mov %rsp, %rdi\n"
        "sub $16 * 16 + 8, %rsp\n"
        EACH_VECTOR("movaps %xmm\\number, 16 * \\number(%rsp)")
        "call run_call\n"
        EACH_VECTOR("movaps 16 * \\number(%rsp), %xmm\\number")
        "add $16 * 16 + 8 + 8, %rsp\n"
        ".irp register, rdi, rsi, rdx, r10, r8, r9, rcx, rsp\n"
        "pop %\\register\n"
        ".endr\n"
        "jmp *%rcx\n"

        LABEL(machine_resume)
        "movabs " OWN_STACK_TOP ", %rax\n"
        "mov (%rax), %rsp\n"
        "fninit\n"
        "ldmxcsr (%rsp)\n"
        "fldcw 4(%rsp)\n"
        ".irp register, rax, r15, r14, r13, r12, rbp, rbx\n"
        "pop %\\register\n"
        ".endr\n"
        "ret\n");
/* clang-format on */

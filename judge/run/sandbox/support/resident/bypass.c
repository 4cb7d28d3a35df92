/* A trapped system call costs more than a small run's own work, and each run makes the same few.
 * So the code that made one is rewritten to jump to the resident instead.
 *
 * The jump is longer than `syscall`, and also covers the start of the next instruction, which moves
 * into a stub. That is only done for instructions in the table; other calls go on being trapped.
 * The stub lies where the jump's third byte is a breakpoint. So if other code ever branches to the
 * moved instruction, the run is broken off. */
#include "run/sandbox/support/resident/core.h"

enum { SYSCALL_BYTES = 2, JUMP_BYTES = 5, STUB_BYTES = 64, MOST_BYPASSES = 64 };

typedef struct {
    uint8_t start[3], known, length;
    bool is_relative; /* It ends in a distance from itself. */
} Instruction;

static const Instruction MOVABLE[] = {
    {{0x48, 0x3D}, 2, 6, false},       /* cmp $NUMBER, %rax */
    {{0x3D}, 1, 5, false},             /* cmp $NUMBER, %eax */
    {{0x48, 0x89, 0x05}, 3, 7, true},  /* mov %rax, PLACE(%rip) */
    {{0x48, 0x89, 0xC2}, 3, 3, false}, /* mov %rax, %rdx */
    {{0x48, 0x89, 0xC3}, 3, 3, false}, /* mov %rax, %rbx */
    {{0x48, 0x89, 0xC7}, 3, 3, false}, /* mov %rax, %rdi */
};

static const Instruction *find_movable(const uint8_t *code)
{
    for (size_t i = 0; i < sizeof MOVABLE / sizeof *MOVABLE; i++) {
        size_t same = 0;
        while (same < MOVABLE[i].known && code[same] == MOVABLE[i].start[same])
            same++;
        if (same == MOVABLE[i].known)
            return &MOVABLE[i];
    }
    return NULL;
}

/* Code that a run has made, or could change, would not stay as it is rewritten. */
static bool is_lasting(uintptr_t address)
{
    for (size_t i = 0; i < CORE->range_count; i++)
        if (address >= CORE->ranges[i].start && address < CORE->ranges[i].end)
            return false;
    for (size_t i = 0; i < CORE->run.mapping_count; i++)
        if (address >= CORE->mappings[i].start && address < CORE->mappings[i].end)
            return false;
    return true;
}

/* A new page about a gigabyte above or below the jump, or 0. */
static uintptr_t place_stub(uintptr_t jump_end)
{
    enum { BREAKPOINT = 0xCC, FAR = 0x6000 };

    for (long side = 1; side >= -1; side -= 2) {
        long distance = side * (FAR - CORE->bypasses) * 0x10000 + (BREAKPOINT << 8);
        uintptr_t stub = (jump_end + distance + STUB_BYTES - 1) & -(uintptr_t)STUB_BYTES;
        long page = KERNEL(SYS_mmap, page_start(stub), PAGE, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS, -1);
        if (page > 0 && (uintptr_t)page == page_start(stub))
            return stub;
        if (page > 0)
            KERNEL(SYS_munmap, page, PAGE);
    }
    return 0;
}

static uintptr_t put(uintptr_t at, const void *bytes, size_t count)
{
    copy_bytes(memory_at(at), bytes, count);
    return at + count;
}

static uintptr_t put_jump(uintptr_t at, uintptr_t target)
{
    int32_t distance = (int32_t)(target - (at + JUMP_BYTES));

    return put(put(at, "\xE9", 1), &distance, sizeof distance);
}

/* Returns where the moved instruction is, or 0 if it cannot reach its operand from there. */
static uintptr_t write_stub(uintptr_t stub, uintptr_t after_call, const Instruction *moved)
{
    /* lea 14(%rip), %rcx; jmp *0(%rip). The address follows, and then what %rcx points to. */
    static const uint8_t ENTER[] = {0x48, 0x8D, 0x0D, 14, 0, 0, 0, 0xFF, 0x25, 0, 0, 0, 0};
    const char *entry = machine_enter;
    uintptr_t back = put(put(stub, ENTER, sizeof ENTER), &entry, sizeof entry);
    uintptr_t end = put(back, memory_at(after_call), moved->length);

    put_jump(end, after_call + moved->length);
    if (!moved->is_relative)
        return back;
    int32_t distance = 0;
    put((uintptr_t)&distance, memory_at(end - sizeof distance), sizeof distance);
    long wanted = distance + (long)(after_call - back);
    distance = (int32_t)wanted;
    put(end - sizeof distance, &distance, sizeof distance);
    return distance == wanted ? back : 0;
}

uintptr_t bypass_add(uintptr_t after_call)
{
    uintptr_t call = after_call - SYSCALL_BYTES, page = page_start(call);
    const Instruction *moved = call - page < PAGE - 16 ? find_movable(memory_at(after_call)) : NULL;

    if (!moved || CORE->bypasses == MOST_BYPASSES || !is_lasting(call))
        return after_call;
    CORE->bypasses++;
    uintptr_t stub = place_stub(call + JUMP_BYTES);
    uintptr_t back = stub ? write_stub(stub, after_call, moved) : 0;
    if (!back || KERNEL(SYS_mprotect, page_start(stub), PAGE, PROT_READ | PROT_EXEC) != 0 ||
        KERNEL(SYS_mprotect, page, PAGE, PROT_READ | PROT_WRITE | PROT_EXEC) != 0)
        return after_call;
    put_jump(call, stub);
    KERNEL(SYS_mprotect, page, PAGE, PROT_READ | PROT_EXEC);
    return back;
}

/* The calls that get memory. The break moves in room that is there already. Mappings are real, so
 * that memory which was given back is gone, and those that a run leaves are removed. */
#include "run/sandbox/support/resident/core.h"

#include <unistd.h>

/* What is given back reads as zeros when the break passes it again. Cold pages do so already. */
long serve_break(const Call *call)
{
    const Range *heap = CORE->heap;
    uintptr_t wanted = call->arguments[0];

    if (!wanted)
        return (long)CORE->current_break;
    if (wanted < CORE->first_break || wanted > heap->end)
        run_decline();
    for (uintptr_t page = page_end(wanted); page < CORE->current_break; page += PAGE)
        if (heap->is_hot[(page - heap->start) / PAGE])
            clear_bytes(memory_at(page), PAGE);
    CORE->current_break = wanted;
    return (long)wanted;
}

/* Whether a call fails may depend on what the resident has mapped for itself. */
static long must(long result)
{
    if (result < 0)
        run_decline();
    return result;
}

static long map(size_t length, uintptr_t protection, uintptr_t flags)
{
    if (CORE->run.mapping_count == MOST_MAPPINGS)
        run_decline();
    long start = must(KERNEL(SYS_mmap, 0, length, protection, flags, -1));
    CORE->mappings[CORE->run.mapping_count++] = (Span){start, page_end(start + length)};
    return start;
}

/* The pages past the end of a file cannot be touched. */
static long map_input(size_t length, uintptr_t protection)
{
    size_t filled = least(CORE->area->input_length, page_end(length));
    long start = map(length, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS);

    must(KERNEL(SYS_mprotect, start, filled, PROT_READ | PROT_WRITE));
    copy_bytes(memory_at(start), CORE->area->input, filled);
    must(KERNEL(SYS_mprotect, start, filled, protection));
    return start;
}

long serve_map(const Call *call)
{
    enum { HARMLESS = MAP_TYPE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_POPULATE | MAP_STACK };
    uintptr_t length = call->arguments[1], protection = call->arguments[2];
    int flags = (int)call->arguments[3], file = (int)call->arguments[4], type = flags & MAP_TYPE;

    if (call->arguments[0] || call->arguments[5] || flags & ~HARMLESS)
        run_decline();
    if (flags & MAP_ANONYMOUS)
        return map(length, protection, flags & ~MAP_POPULATE);
    if (file == STDIN_FILENO && !CORE->run.is_closed[file] &&
        (type == MAP_PRIVATE || (type == MAP_SHARED && protection == PROT_READ)))
        return map_input(length, protection);
    if (file == STDOUT_FILENO && !CORE->run.is_closed[file] && CORE->area->is_covered &&
        type == MAP_SHARED && length == sizeof(CoverageArea))
        return (long)&CORE->area->coverage;
    run_decline();
}

/* The mapping of this run that has all the memory which the call's first two arguments name. */
static Span *find_mapping(const Call *call, bool whole)
{
    uintptr_t start = call->arguments[0], length = page_end(call->arguments[1]);

    for (Span *span = CORE->mappings; span < CORE->mappings + CORE->run.mapping_count; span++)
        if (start >= span->start && start < span->end && length <= span->end - start &&
            (!whole || length == span->end - span->start))
            return span;
    run_decline();
}

long serve_unmap(const Call *call)
{
    Span *span = find_mapping(call, true);

    must(kernel_call(call));
    *span = CORE->mappings[--CORE->run.mapping_count];
    return 0;
}

long serve_remap(const Call *call)
{
    Span *span = find_mapping(call, true);

    if ((int)call->arguments[3] & ~MREMAP_MAYMOVE)
        run_decline();
    long start = must(kernel_call(call));
    *span = (Span){start, page_end(start + call->arguments[2])};
    return start;
}

long serve_within_mapping(const Call *call)
{
    find_mapping(call, false);
    return must(kernel_call(call));
}

void mappings_undo(void)
{
    for (Span *span = CORE->mappings; span < CORE->mappings + CORE->run.mapping_count; span++)
        KERNEL(SYS_munmap, span->start, span->end - span->start);
}

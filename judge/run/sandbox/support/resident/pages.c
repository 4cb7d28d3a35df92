/* Puts memory back at the cost of only the pages that runs write.
 *
 * Every page starts *cold*: it is protected against writing. The first write faults, and the page
 * is then saved and made *hot*: it can be written, and is copied back after each run. A hot page
 * that runs no longer change goes cold again, so one large run does not slow the later ones. */
#include "run/sandbox/support/resident/core.h"

/* A fault costs about as much as putting a page back a hundred times. */
enum { RUNS_PER_CHECK = 16, CLEAN_CHECKS_TO_COOL = 6, MOST_WARMED_BYTES = 64 * PAGE };

static void *reserve(size_t size)
{
    static const uintptr_t AWAY = CORE_ADDRESS + CORE_ADDRESS / 2;
    long address = KERNEL(SYS_mmap, AWAY, size, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1);

    return address < 0 ? NULL : memory_at(address);
}

static void protect(Span span, int protection)
{
    if (KERNEL(SYS_mprotect, span.start, span.end - span.start, protection) != 0)
        resident_quit();
}

bool pages_protect(void)
{
    size_t size = (size_t)MOST_HOT_PAGES * PAGE;

    for (size_t i = 0; i < CORE->range_count; i++)
        size += (CORE->ranges[i].end - CORE->ranges[i].start) / PAGE;
    char *room = CORE->unused_room = reserve(size);
    if (!room)
        return false;
    room += (size_t)MOST_HOT_PAGES * PAGE;
    for (Range *range = CORE->ranges; range < CORE->ranges + CORE->range_count; range++) {
        range->is_hot = (uint8_t *)room;
        room += (range->end - range->start) / PAGE;
        protect((Span){range->start, range->end}, range->cold);
    }
    return true;
}

static uint8_t *hot_flag(const Range *range, uintptr_t address)
{
    return &range->is_hot[(address - range->start) / PAGE];
}

/* NULL stands for a page of zeros. */
static bool page_equals(uintptr_t address, const void *other)
{
    const uint64_t *words = memory_at(address), *others = other;
    uint64_t difference = 0;

    for (size_t i = 0; i < PAGE / sizeof *words && !difference; i += 8)
        for (size_t j = i; j < i + 8; j++)
            difference |= words[j] ^ (others ? others[j] : 0);
    return !difference;
}

static void save_page(Range *range, uintptr_t address)
{
    HotPage *page = &CORE->hot[CORE->hot_count++];

    *page = (HotPage){address, range, page->saved,
                      .is_zero = range == CORE->heap || page_equals(address, NULL)};
    *hot_flag(range, address) = true;
    if (page->is_zero)
        return;
    if (!page->saved) {
        page->saved = CORE->unused_room;
        CORE->unused_room += PAGE;
    }
    copy_bytes(page->saved, memory_at(address), PAGE);
}

/* A run that writes page after page gets twice as many with each fault. */
static Span choose_pages(const Range *range, uintptr_t address, uintptr_t end)
{
    Span last = CORE->last_warmed, span = {page_start(address), page_start(address) + PAGE};
    size_t wanted = least(span.start == last.end ? 2 * (last.end - last.start) : PAGE,
                          least(MOST_WARMED_BYTES, (MOST_HOT_PAGES - CORE->hot_count) * PAGE));

    while (span.end < least(span.start + wanted, end) && !*hot_flag(range, span.end))
        span.end += PAGE;
    return span;
}

bool pages_warm(uintptr_t address)
{
    for (Range *range = CORE->ranges; range < CORE->ranges + CORE->range_count; range++) {
        uintptr_t end = range == CORE->heap ? page_end(CORE->current_break) : range->end;
        if (address < range->start || address >= end)
            continue;
        if (*hot_flag(range, address) || CORE->hot_count == MOST_HOT_PAGES)
            return false;
        Span span = CORE->last_warmed = choose_pages(range, address, end);
        protect(span, range->hot);
        for (uintptr_t page = span.start; page < span.end; page += PAGE)
            save_page(range, page);
        return true;
    }
    return false;
}

/* Neighbours are protected in one call. A page's room stays in the list, for the next to use. */
static void cool_pages(bool all)
{
    const Range *range = NULL;
    Span span = {0};
    size_t kept = 0;

    for (size_t i = 0; i < CORE->hot_count; i++) {
        HotPage page = CORE->hot[i];
        if (!all && page.clean_checks < CLEAN_CHECKS_TO_COOL) {
            CORE->hot[i] = CORE->hot[kept];
            CORE->hot[kept++] = page;
            continue;
        }
        *hot_flag(page.range, page.address) = false;
        if (page.range != range || page.address != span.end) {
            if (range)
                protect(span, range->cold);
            range = page.range;
            span.start = page.address;
        }
        span.end = page.address + PAGE;
    }
    if (range)
        protect(span, range->cold);
    CORE->hot_count = kept;
}

void pages_restore(void)
{
    bool checks = CORE->runs % RUNS_PER_CHECK == 0, is_full = CORE->hot_count == MOST_HOT_PAGES;

    for (HotPage *page = CORE->hot; page < CORE->hot + CORE->hot_count; page++) {
        if (checks && page_equals(page->address, page->is_zero ? NULL : page->saved)) {
            page->clean_checks++;
            continue;
        }
        if (checks)
            page->clean_checks = 0;
        if (page->is_zero)
            clear_bytes(memory_at(page->address), PAGE);
        else
            copy_bytes(memory_at(page->address), page->saved, PAGE);
    }
    if (checks || is_full)
        cool_pages(is_full);
}

/* The Z-algorithm: within the rightmost echo so far, a suffix starts as an earlier one did. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST = 200000 };

static char word[LONGEST + 1];
static int echo[LONGEST];

int main(void)
{
    if (scanf("%200000s", word) != 1)
        return EXIT_FAILURE;
    int length = (int)strlen(word);
    long long sum = length;

    for (int i = 1, start = 0, end = 0; i < length; i++) {
        int known = i >= end ? 0 : echo[i - start] < end - i ? echo[i - start] : end - i;
        while (word[known] == word[i + known])
            known++;
        if (i + known > end) {
            start = i;
            end = i + known;
        }
        echo[i] = known;
        sum += known;
    }
    printf("%lld\n", sum);
    return 0;
}

#include <stdio.h>

long sums[10000000];

int main(void)
{
    int count = 0;

    if (scanf("%d", &count) != 1)
        return 1;
    for (int i = 1; i <= count && scanf("%ld", &sums[i]) == 1; i++)
        sums[i] += sums[i - 1];
    printf("%ld\n", sums[count]);
    return 0;
}

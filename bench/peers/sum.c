/* It takes any bytes, since a fuzzer runs it too. */
#include <stdio.h>

int main(void)
{
    unsigned long sum = 0;

    for (unsigned long value; scanf("%lu", &value) == 1;)
        sum += value;
    printf("%lu\n", sum);
    return 0;
}

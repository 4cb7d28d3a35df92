// Hint: a hash modulo 2^64 collides on Thue-Morse words, whatever its base; use a prime modulus.
#include <stdio.h>
#include <string.h>

char s[200001];
unsigned long long h[200001], p[200001];

int main(void)
{
    scanf("%s", s);
    int n = strlen(s);
    long long sum = 0;
    p[0] = 1;
    for (int i = 0; i < n; i++) {
        h[i + 1] = h[i] * 1000003 + s[i];
        p[i + 1] = p[i] * 1000003;
    }
    for (int i = 0; i < n; i++) {
        int k = 0;
        for (int step = 1 << 17; step; step /= 2)
            if (i + k + step <= n && h[i + k + step] - h[i] * p[k + step] == h[k + step])
                k += step;
        sum += k;
    }
    printf("%lld\n", sum);
    return 0;
}
